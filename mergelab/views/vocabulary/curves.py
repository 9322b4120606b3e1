"""Tokens per word and unknown words, against the vocabulary's size, on held-out text."""

from hashlib import sha256

import streamlit as st

from mergelab import recipes
from mergelab.i18n import h, t
from mergelab.recipes import Curves
from mergelab.views.charts import canvas
from mergelab.views.html import el, panel
from mergelab.views.scenes import Rows
from mergelab.views.vocabulary import charts
from pages.host import runs
from pages.host.jobs import Task
from pages.host.mount import board
from pages.host.view import bound_param, current
from tokenizer import limits
from tokenizer.settings import CHOICES

FIELDS = ("tokens_per_word", "unknown")


def show() -> None:
    view, place = current(), st.container(gap="xsmall")
    text = view.get("text")
    with st.expander(t("curve.own"), expanded=bool(text)):
        st.text_area(t("curve.own_label"), height=100, **bound_param("text", text))
    limits.check("text_chars", len(text))
    with place:
        _draw(
            runs.wait([_task(name, text.strip()) for name in CHOICES["algorithm"]], "progress.working"),
            bool(text.strip()),
        )


def _task(algorithm: str, text: str) -> Task[Curves]:
    recipe = current().recipe(algorithm=algorithm, force=())
    key = f"curves {recipe.key} {sha256(text.encode(errors='replace')).hexdigest()}"
    return Task(
        key, recipes.measure, (recipe, text), recipe.source.light and len(text) <= recipes.LIGHT_BYTES
    )


def _draw(results: list[Curves], own: bool) -> None:
    if not results[0].tested:
        board("curves", el("p.empty", h("curve.nothing_held")))
        return
    names = tuple(t(f"method.{name}") for name in charts.METHODS)
    panels = [
        panel("plot", h(f"curve.{field}"), canvas(field, t(f"curve.{field}_label"))) for field in FIELDS
    ]
    facts = {"n": results[0].tested, "least": results[1].min_count}
    notes = [
        h("curve.held_own" if own else "curve.held", **facts),
        h("curve.unknown_note"),
        h("curve.not_bert", **facts),
    ]
    layout = el("div.sheet", el("div.plots", panels), [el("p.help", note) for note in notes])
    specs = {field: charts.curves(field, t("curve.size"), names) for field in FIELDS}
    board("curves", layout, charts=specs, datasets={"curves": _rows(results)})


def _rows(results: list[Curves]) -> Rows:
    rows: Rows = []
    for method, points in (each for result in results for each in result.points.items()):
        name = t(f"method.{method}")
        for point in points:
            facts = {"name": name, "size": point.size}
            rows.append(
                {
                    "method": method,
                    **facts,
                    "tokens_per_word": point.tokens_per_word,
                    "unknown": point.unknown,
                    "tokens_per_word_tip": t("curve.tip", value=f"{point.tokens_per_word:.2f}", **facts),
                    "unknown_tip": t("curve.tip", value=f"{point.unknown:.2%}", **facts),
                }
            )
    return rows
