"""What is known about WordPiece, and a place to try `min_count` on real text."""

from statistics import median_low

import streamlit as st

from mergelab.i18n import h, t
from mergelab.recipes import LARGE_CORPUS, Recipe, Source
from mergelab.run import Run
from mergelab.views.chips import algorithm_label
from mergelab.views.html import Html, el, table
from pages.host import runs

MERGES = 1000
TOKENS_SHOWN = 7


def show(run: Run) -> None:
    known = [el("p", h(f"about.{name}")) for name in ("published", "ratio")]
    st.html(el("details.fold", el("summary", t("about.title")), known))
    expander = st.expander(t("about.try"), key="min_count_trial", on_change="rerun", type="compact")
    if expander.open:
        with expander:
            _trial(run.recipe.source if len(run.log.words) >= LARGE_CORPUS else Source("english"))


def _trial(source: Source) -> None:
    recipe = Recipe.of(source, {"marker": "none", "merges": MERGES})
    (bpe,) = runs.train(recipe)
    usual = bpe.min_count("wordpiece")
    floors = sorted({max(2, round(usual * factor)) for factor in (0.01, 0.1, 0.3, 1, 3)})
    floor = st.select_slider(t("about.slider"), floors, max(2, usual), key=f"floor_{source.key}", width=480)
    trials = runs.train(*(recipe.but(algorithm="wordpiece", min_count=least) for least in (1, floor)))
    names = ("run", "first", "median", "merges", "per_word")
    headings = [t(f"about.column.{name}") for name in names]
    results = table("trial", t("about.title"), headings, map(_row, (*trials, bpe)), words=(1,))
    caption = el("p.help", h("about.caption", corpus=t(f"corpus.{source.name}"), n=MERGES))
    st.html(el("div.sheet", results, caption))


def _row(run: Run) -> Html:
    log = run.log
    first = [
        el("span.counted", run.chips(log.tokens[event.id]), el("small", f"×{event.count:,}"))
        for event in log.events[:TOKENS_SHOWN]
    ]
    cells = [
        median_low(merge.count for merge in log.merges) if log.merges else "–",
        log.steps,
        f"{log.lengths[-1] / log.counts.sum():.2f}",
    ]
    name = el(
        "td",
        algorithm_label(run.algorithm),
        " ",
        el("span.aside", t("about.least", least=log.settings.min_count)),
    )
    return el("tr", name, el("td.words", first), [el("td", cell) for cell in cells])
