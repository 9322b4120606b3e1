"""The app as `pip install` gives it."""

import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import serve

ROOT = Path(__file__).parents[2]
THEME_INK = "rgb(29, 35, 48)"


def uv(*arguments):
    command = [sys.executable, "-m", "uv", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_wheel_runs_from_any_folder_with_its_theme(visit, unavailable, tmp_path):
    assert uv("venv", "--python", sys.executable, tmp_path / "env").returncode == 0
    # Only a missing index may skip. With one, a wheel that fails to build or to install fails the test.
    if (probe := uv("pip", "install", "--dry-run", "--python", tmp_path / "env", "hatchling")).returncode:
        unavailable(f"The package index is out of reach: {probe.stderr}")
    built = uv("build", "--out-dir", tmp_path, ROOT)
    assert built.returncode == 0, built.stderr
    installed = uv("pip", "install", "--python", tmp_path / "env", *tmp_path.glob("*.whl"))
    assert installed.returncode == 0, installed.stderr
    command = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "mergelab"
    with serve([str(command)], folder=tmp_path) as server:
        page = visit(f"{server.url}/compare?corpus=korean&step=6&lang=ko", ready="[data-step] [data-drawn]")
        expect(page.locator(".position")).to_contain_text("병합 6 / 500")
        expect(page.get_by_test_id("stApp")).to_have_css("color", THEME_INK)
        page.close()
