"""Tokens per word and unknown words, against the vocabulary's size, on held-out text."""

from mergelab.i18n import h, t
from mergelab.recipes import Curves
from mergelab.screens.vocabulary import charts, findings
from mergelab.views import departures
from mergelab.views.charts import canvas
from mergelab.views.html import Html, el, join
from mergelab.views.scenes import Board, Rows
from tokenizer.algorithms import DEFAULT

FIELDS = ("tokens_per_word", "unknown")


def plots(results: list[Curves], *, own: bool, whole: bool = True) -> Board:
    """Unless it is `whole`, some curves are still to come, and with them the notes."""
    if not results[0].tested:
        return Board(el("p.empty", h("curve.nothing_held")))
    names = tuple(t(f"method.{name}") for name in charts.METHODS)
    points = {method: curve for result in results for method, curve in result.points.items()}
    found = {
        "tokens_per_word": findings.shortening(DEFAULT, points[DEFAULT]),
        "unknown": findings.unknown(DEFAULT, points[DEFAULT], points["word"]),
    }
    figures = [findings.figure(found[field], canvas(field, t(f"curve.{field}_label"))) for field in FIELDS]
    layout = el("div.sheet", el("div.plots", figures), _caveats(results, own) if whole else None)
    specs = {field: charts.curves(field, t("curve.size"), t(f"curve.{field}"), names) for field in FIELDS}
    return Board(layout, specs, {"curves": _rows(results)})


def _caveats(results: list[Curves], own: bool) -> Html:
    facts = {"n": results[0].tested, "least": results[1].min_count}
    notes = [
        h("curve.held_own" if own else "curve.held", **facts),
        h("curve.unknown_note"),
        h("curve.not_bert", **facts),
        h("curve.unigram"),
    ]
    summary = el("summary", h("curve.how_own" if own else "curve.how", **facts))
    floors = departures.min_counts({"wordpiece": results[1].min_count})
    fold = el("details.fold.unpresented", summary, [el("p", note) for note in notes])
    return join([el("p.help", floors) if floors else None, fold])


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
