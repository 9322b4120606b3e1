"""The whole log as a sortable table."""

import threading

import pandas as pd
import streamlit as st
from cachetools import LRUCache, cached

from mergelab.i18n import h, t
from mergelab.run import Run
from mergelab.views.chips import label
from mergelab.views.dictionary import is_small
from mergelab.views.html import el
from pages.host.session import open_dialog
from tokenizer.merging.log import MergeLog
from tokenizer.text.display import show_score

#: Beyond this, rows are sent as the user scrolls.
MOST_ROWS_AT_ONCE = 1000
MOST_SYMBOLS = 300


def dialog(run: Run) -> None:
    open_dialog(t("log.title"), lambda: _show(run), "large")


def _show(run: Run) -> None:
    st.html(el("p.help", h("log.help")))
    table = _table(run)
    formats = {"count": "localized", "ratio": "%.4g", "gain": "%.3f"}
    columns = {name: st.column_config.Column(t(f"table.{name}")) for name in table.columns}
    columns["score"] = st.column_config.NumberColumn(
        t("table.score"), format=formats[run.log.settings.traits.score]
    )
    lazy = len(table) > MOST_ROWS_AT_ONCE
    st.dataframe(table, hide_index=True, column_config=columns, lazy=lazy, alt=t("log.title"))


@cached(LRUCache(16), key=lambda run: run.key, condition=threading.Condition())
def _table(run: Run) -> pd.DataFrame:
    log, merges = run.log, run.log.merges
    columns = {
        "step": range(1, log.steps + 1),
        "pair": [
            f"{label(log.tokens[each.left_id])} + {label(log.tokens[each.right_id])}" for each in merges
        ],
        "token": [label(token) for token in log.tokens[log.token_id(1) :]],
        "count": [each.count for each in merges],
        "score": [float(each.score) for each in merges],
        "fraction": [show_score(each.score) for each in merges]
        if log.settings.traits.score == "ratio"
        else None,
        "tied": [each.tied for each in merges],
        "forced": [each.forced for each in merges] if any(each.forced for each in merges) else None,
        "dictionary": _dictionaries(log) if is_small(log) and len(log.symbols.ids) <= MOST_SYMBOLS else None,
    }
    return pd.DataFrame({name: column for name, column in columns.items() if column is not None})


def _dictionaries(log: MergeLog) -> list[str]:
    return [
        "  /  ".join(" ".join(label(log.tokens[token]) for token in entry.ids) for entry in event.dictionary)
        for event in log.events
    ]
