"""Logs and encodings in a real JupyterLab."""

import json
import sys

from playwright.sync_api import expect

from benchmarks.harness import free_port, running
from tests.browser.screen import at_step, chips

CELLS = [
    "from tokenizer import train\n"
    "log = train({'low': 5, 'lower': 2, 'newest': 6, 'widest': 3}, merges=10)\nlog",
    "train(['hug hug', 'pug'], algorithm='wordpiece')",
    "log.tokenizer().encode('lowest')",
    "import sys\nprint('streamlit' in sys.modules, len(log.to_pandas()))",
]
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


def test_two_players_side_by_side(visit, tmp_path, monkeypatch):
    empty = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [empty | {"id": f"cell{number}", "source": source} for number, source in enumerate(CELLS)]
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": KERNEL, "cells": cells}
    (tmp_path / "lab.ipynb").write_text(json.dumps(notebook))
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    port = free_port()
    flags = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--log-level=ERROR"),
        *("--IdentityProvider.token=test", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        '--ServerApp.tornado_settings={"page_config_data": {"buildCheck": False, "buildAvailable": False}}',
    ]
    with running([sys.executable, "-m", "jupyterlab", *flags], port, tmp_path):
        page = visit(f"http://127.0.0.1:{port}/lab/tree/lab.ipynb?token=test", ready=".jp-CodeCell")
        page.set_viewport_size({"width": 1366, "height": 2200})
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.currentWidget.sessionContext.ready)")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
        outputs = page.locator(".jp-OutputArea-output")
        expect(outputs.last).to_have_text("False 10")
        assert chips(outputs.nth(2)) == ["low est</w>"]
        first, second = (page.frame_locator(".jp-OutputArea iframe").nth(number) for number in (0, 1))
        first.get_by_role("button", name="Next", exact=True).click()
        page.keyboard.press("ArrowRight")
        at_step(first, 2)
        at_step(second, 0)
        expect(first.locator("[data-chart=candidates] .mark-text text", has_text="9")).to_have_count(1)
        assert first.locator("html").evaluate("page => page.scrollHeight - innerHeight") <= 0
        page.close()
