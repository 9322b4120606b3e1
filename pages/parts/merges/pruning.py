"""The Merges page while Unigram is chosen, and its log as a sortable table."""

import threading
from functools import partial

import pandas as pd
import streamlit as st
from cachetools import LRUCache, cached

from mergelab.i18n import h, t
from mergelab.run import PruningRun
from mergelab.views.html import el
from mergelab.views.unigram import trying
from mergelab.views.unigram.scene import PruningScene
from pages.host import downloads, notices, own_text, runs, toolbar
from pages.host.mount import Actions
from pages.host.player import play
from pages.host.session import ask_for, current, open_dialog
from pages.parts.merges.log_table import MOST_ROWS_AT_ONCE
from tokenizer.text.display import visible

FORMATS = {"count": "%.6g", "probability": "%.4g", "rise": "%.3f", "loss": "%.3f"}


def show() -> None:
    view = current()
    with notices.area():
        (run,) = runs.train_any(view.recipe())
        assert isinstance(run, PruningRun)
        toolbar.provenance(run)
    downloads.menu(run)

    watched = trying.text(run, view.given("text"))
    actions: Actions = {
        "text": partial(view.set, "text"),
        "own": lambda _: ask_for(own_text.dialog),
        "log": lambda _: ask_for(lambda: open_dialog(t("log.title"), lambda: _show_log(run), "large")),
    }
    scene = PruningScene(run, watched)
    play(scene, actions=actions, inputs={"text": watched}, start=view.start(view.run_key()))


def _show_log(run: PruningRun) -> None:
    st.html(el("p.help", h("pruning.log_help")))
    table = _table(run)
    columns = {
        name: st.column_config.NumberColumn(t(f"pruning.table.{name}"), format=FORMATS[name])
        if name in FORMATS
        else st.column_config.Column(t(f"pruning.table.{name}"))
        for name in table.columns
    }
    lazy = len(table) > MOST_ROWS_AT_ONCE
    st.dataframe(table, hide_index=True, column_config=columns, lazy=lazy, alt=t("log.title"))


@cached(LRUCache(4), key=lambda run: run.key, condition=threading.Condition())
def _table(run: PruningRun) -> pd.DataFrame:
    table = run.log.to_pandas()
    return table.assign(token=table["token"].map(visible))
