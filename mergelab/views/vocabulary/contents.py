"""What one run's vocabulary holds: how long words are under it, its kinds of token, and its table."""

import threading

import numpy as np
import pandas as pd
import streamlit as st
from cachetools import LRUCache, cached

from mergelab.i18n import h, language, t
from mergelab.views.charts import canvas, sampled
from mergelab.views.chips import label, word_label
from mergelab.views.html import Html, el, panel
from mergelab.views.scenes import Rows, Spec
from mergelab.views.token_row import token_row
from mergelab.views.vocabulary import charts
from pages.host.mount import board, text_box
from pages.host.runs import Run
from pages.host.view import bound_param, current
from pages.parts.merges.log_table import MOST_ROWS_AT_ONCE
from tokenizer.measuring import token_kinds
from tokenizer.merging.log import MergeLog
from tokenizer.text.display import visible
from tokenizer.text.words import split_words

MOST_WORDS, MOST_FOUND = 500, 6
LONG_WORD = "floccinaucinihilipilification"


def word_lengths(run: Run) -> None:
    log = run.log
    commonest = int(log.counts.argmax())
    search = current().get("search", f"{log.words[commonest][:30]} {LONG_WORD}")
    text_box("search", search, t("lengths.search"), rows=1)
    words = list(dict.fromkeys(split_words(search[:300], log.settings)))[:MOST_FOUND]
    layout, specs, datasets = length_plot(run, words)
    board("lengths", layout, charts=specs, datasets=datasets)


def length_plot(run: Run, words: list[str]) -> tuple[Html, dict[str, Spec], dict[str, Rows]]:
    log, model = run.log, run.log.tokenizer()
    found, lines = [], []
    for word in words:
        count, tokens = count_of(log, word), model.segment(word).tokens
        side = "right" if count**2 > log.counts.max() else "left"
        found.append(_word_row(word, count, len(tokens)) | {"word": visible(word[:30]), "align": side})
        facts = h("lengths.found", word=word_label(word, 30), count=count, n=len(tokens))
        lines.append(el("div", el("p.help", facts), token_row(run.chips, tokens, most=24)))
    plot = panel("plot", h("lengths.title"), canvas("lengths", t("lengths.label")), el("div.found", lines))
    specs = {"lengths": charts.lengths(t("lengths.x"), t("lengths.y"))}
    return el(f"div.sheet.{run.algorithm}", plot), specs, {"words": _sample(run), "found": found}


def count_of(log: MergeLog, word: str) -> int:
    return int(log.counts[log.words.index(word)]) if word in log.words else 0


def growth(run: Run) -> None:
    log, rows = run.log, _growth_rows(run)
    names = tuple(t(f"makeup.{kind}") for kind in token_kinds.KINDS)
    final = token_kinds.kinds(log, [log.steps])[0]
    size, words = len(log.vocabulary_ids()), len(log.words)
    notes = [
        h("makeup.final", size=size, **final),
        h(
            "makeup.larger" if size > words else "makeup.smaller",
            words=words,
            start=log.lengths[0],
            end=log.lengths[-1],
        ),
    ]
    plot = panel(
        "plot", h("makeup.title"), canvas("makeup", t("makeup.label")), [el("p.help", note) for note in notes]
    )
    specs = {"makeup": charts.makeup(t("curves.step"), t("makeup.y"), names)}
    board("growth", el(f"div.sheet.tall.{run.algorithm}", plot), charts=specs, datasets={"makeup": rows})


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


def _by_run(run: Run) -> tuple[str, str]:
    return run.key, language()


@cached(LRUCache(16), key=_by_run, condition=threading.Condition())
def _sample(run: Run) -> Rows:
    """Words from the commonest to the rarest, closer together among the common ones."""
    log, model = run.log, run.log.tokenizer()
    order = (-log.counts).argsort(kind="stable")
    ranks = np.unique(np.geomspace(1, len(order), 2 * MOST_WORDS).astype(int)) - 1
    chosen = order if len(order) <= MOST_WORDS else order[ranks]
    words = [(log.words[word], int(log.counts[word])) for word in chosen if len(log.words[word]) <= 200]
    return [_word_row(word, count, len(model.segment(word).tokens)) for word, count in words]


def _word_row(word: str, count: int, tokens: int) -> dict[str, object]:
    return {
        "count": count,
        "tokens": tokens,
        "tip": t("lengths.tip", word=visible(word[:30]), count=count, n=tokens),
    }


@cached(LRUCache(16), key=_by_run, condition=threading.Condition())
def _growth_rows(run: Run) -> Rows:
    steps = sampled(run.log.steps + 1, 50)
    return [
        {
            "step": step,
            "name": t(f"makeup.{kind}"),
            "layer": layer,
            "tokens": count,
            "tip": t(f"makeup.{kind}"),
        }
        for step, kinds in zip(steps, token_kinds.kinds(run.log, steps), strict=True)
        for layer, (kind, count) in enumerate(kinds.items())
    ]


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
