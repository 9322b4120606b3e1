"""The downloads in the Share menu. A file is made only when its button is pressed."""

from functools import partial

import streamlit as st

from mergelab.i18n import explain, t
from mergelab.run import Run
from mergelab.views.html import el
from pages.host.header import share_menu
from tokenizer import logfile
from tokenizer.export import FORMATS, export, markdown, refusal, spreadsheet


def menu(run: Run) -> None:
    if (place := share_menu()) is None:  # asking each format whether it can hold this run takes time
        return
    with place:
        saved_run(run, t("download.json"))
        headings = {name: t(f"table.{name}") for name in (*spreadsheet.COLUMNS, *markdown.COLUMNS)}
        for name, form in FORMATS.items():
            problem = refusal(run.log, name)
            st.download_button(
                t(f"download.{name.replace('.', '_')}"),
                partial(export, run.log, name, headings),
                form.filename,
                form.mime,
                on_click="ignore",
                disabled=problem is not None,
                width="stretch",
            )
            if problem:
                st.html(el("p.help", explain(problem)))


def saved_run(run: Run, label: str) -> None:
    data = partial(logfile.to_json, run.log)
    st.download_button(
        label, data, "mergelab-run.json", "application/json", on_click="ignore", width="stretch"
    )
