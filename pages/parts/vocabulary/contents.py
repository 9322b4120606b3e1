"""The search for words, and the table of every token."""

import threading

import pandas as pd
import streamlit as st
from cachetools import LRUCache, cached

from mergelab.i18n import h, t
from mergelab.run import Run
from mergelab.views.chips import label, word_label
from mergelab.views.html import el
from mergelab.views.vocabulary.contents import LONG_WORD, MOST_FOUND, length_plot
from pages.host.mount import board, text_box
from pages.host.session import bound_param, current
from pages.parts.merges.log_table import MOST_ROWS_AT_ONCE
from tokenizer.text.display import visible
from tokenizer.text.words import split_words


def word_lengths(run: Run) -> None:
    log = run.log
    commonest = int(log.counts.argmax())
    search = current().get("search", f"{log.words[commonest][:30]} {LONG_WORD}")
    text_box("search", search, t("lengths.search"), rows=1)
    words = list(dict.fromkeys(split_words(search[:300], log.settings)))[:MOST_FOUND]
    board("lengths", length_plot(run, words))


def token_table(run: Run) -> None:
    find, table = current().get("find"), _table(run)
    st.html(el("div.below", el("h2", t("vocab_table.title")), el("p.help", h("vocab_table.help"))))
    st.text_input(
        t("vocab_table.find"), live=True, width=360, icon=":material/search:", **bound_param("find", find)
    )
    if find:
        table = table[
            table["token"].str.contains(visible(find), regex=False) | (table["id"].astype(str) == find)
        ]
    if table.empty:
        st.html(el("p.empty", h("vocab_table.none", text=word_label(find))))
        return
    columns = {name: st.column_config.Column(t(f"vocab_table.{name}")) for name in table.columns}
    lazy = len(table) > MOST_ROWS_AT_ONCE
    st.dataframe(table, hide_index=True, column_config=columns, lazy=lazy, alt=t("vocab_table.title"))


@cached(LRUCache(16), key=lambda run: run.key, condition=threading.Condition())
def _table(run: Run) -> pd.DataFrame:
    log, ids = run.log, run.log.vocabulary_ids()
    names = [label(token) for token in log.tokens]
    return pd.DataFrame(
        {
            "id": ids,
            "token": names[ids.start :],
            "step": [log.step_made(token) for token in ids],
            "parents": [" + ".join(names[parent] for parent in log.parents(token) or ()) for token in ids],
            "count": log.token_counts()[ids.start :],
        }
    )
