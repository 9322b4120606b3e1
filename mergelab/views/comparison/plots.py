"""The comparison's two charts: curves against the vocabulary's size, and bars at one size."""

from collections.abc import Sequence

import altair as alt

from mergelab.i18n import t
from mergelab.identity import remembered
from mergelab.views.charts import INK, MUTED, built_once, colour, named, spec
from mergelab.views.comparison import findings, labels
from mergelab.views.comparison.series import REAL, Series
from mergelab.views.looks import DASHES
from mergelab.views.plot import Plot
from mergelab.views.scenes import Rows, Spec
from tokenizer.measuring.scores import Score

MEASURES = ("tokens_per_word", "unknown")


@remembered(32)
def curves(series: Sequence[Series], measure: str, size: int | None) -> Plot:
    """Of those that have one. With a `size`, a rule and a dot on each curve mark it."""
    drawn = [each for each in series if each.curve]
    right = max(
        each.curve[-1].vocabulary for each in [each for each in drawn if each.name != "word"] or drawn
    )
    points = [
        [point for point in each.curve if point.vocabulary <= right] or [each.curve[0]] for each in drawn
    ]
    top = 1.08 * max(_value(point, measure) for curve in points for point in curve) or 0.01
    lines = [_row(each, point, measure) for each, curve in zip(drawn, points, strict=True) for point in curve]
    scaled = [
        [(point.vocabulary / right, _value(point, measure) / top) for point in curve] for curve in points
    ]
    names = _short_titles(drawn)
    texts = [
        _label(*each, right, top) for each in zip(drawn, names, labels.places(names, scaled), strict=True)
    ]
    datasets: dict[str, Rows] = {
        "curves": lines,
        "names": texts,
        "marked": [_row(each, each.score, measure) for each in drawn if each.score.vocabulary <= right],
        "size": [{"x": size}] if size and size <= right else [],
    }
    finding = findings.unknown(series) if measure == "unknown" else findings.fewest(drawn)
    return Plot.of("curves", finding, t(f"curve.{measure}_label"), _curves(measure, right, top), datasets)


def bars(series: Sequence[Series]) -> Plot:
    rows: Rows = [
        {
            "name": f"{each.title} ({each.score.vocabulary:,})",
            "colour": each.colour,
            "x": each.score.tokens_per_word,
            "text": f"{each.score.tokens_per_word:.2f}"
            + f" · {t('scores.some_unknown', n=each.score.unknown_words)}" * bool(each.score.unknown_words),
        }
        for each in series
    ]
    most = 1.35 * max(each.score.tokens_per_word for each in series)
    return Plot.of("bars", findings.fewest(series), t("scores.bars"), _bars(most), {"bars": rows})


def _value(score: Score, measure: str) -> float:
    return score.unknown_words / score.words if measure == "unknown" else score.tokens_per_word


def _row(series: Series, score: Score, measure: str) -> dict[str, object]:
    value = _value(score, measure)
    shown = f"{value:.2%}" if measure == "unknown" else f"{value:.2f}"
    tip = t("curve.tip", name=series.title, size=score.vocabulary, value=shown)
    return {"line": series.name, "colour": series.colour, "x": score.vocabulary, "y": value, "tip": tip}


def _label(series: Series, text: str, place: labels.Place, right: int, top: float) -> dict[str, object]:
    (x, y), (x0, y0) = place.corner, place.anchor if place.is_far else place.corner
    sides = {
        "align": "left" if place.is_right else "right",
        "baseline": "bottom" if place.is_above else "top",
    }
    return {
        "text": text,
        "colour": series.colour,
        "x": x * right,
        "y": y * top,
        "x0": x0 * right,
        "y0": y0 * top,
    } | sides


def _short_titles(series: Sequence[Series]) -> list[str]:
    """Without an algorithm that they all share."""
    parts = [each.title.split(" · ", 1) for each in series]
    is_shared = len(series) > 1 and len({part[0] for part in parts}) == 1
    titles = [part[-1] for part in parts] if is_shared else [each.title for each in series]
    return [title if len(title) <= 28 else title[:27] + "…" for title in titles]


def _paint() -> alt.Color:
    names = [*DASHES, REAL]
    return alt.Color("colour:N", scale=alt.Scale(domain=names, range=list(map(colour, names))), legend=None)


@built_once
def _curves(measure: str, right: int, top: float) -> Spec:
    x = (
        alt.X("x:Q", title=t("curve.size"))
        .scale(domain=[0, right], nice=False)
        .axis(format=",d", grid=False, tickCount=5)
    )
    y = (
        alt.Y("y:Q", title=t(f"curve.{measure}"))
        .scale(domain=[0, top], nice=False)
        .axis(format=".2~%" if measure == "unknown" else "~f", tickCount=5)
    )
    dashes = alt.StrokeDash(
        "colour:N", scale=alt.Scale(domain=list(DASHES), range=list(DASHES.values())), legend=None
    )
    lines, names = named("curves").encode(x, y, _paint()), named("names").encode(x, y, _paint())
    return spec(
        named("size").mark_rule(color=MUTED).encode(x),
        lines.mark_line(strokeWidth=2).encode(dashes, detail="line:N"),
        lines.mark_circle(size=120, opacity=0).encode(tooltip="tip:N"),
        named("marked").mark_circle(size=70, opacity=1).encode(x, y, _paint(), tooltip="tip:N"),
        names.mark_rule(strokeWidth=0.7).encode(x2="x0:Q", y2="y0:Q"),
        names.mark_text(
            fontSize=13, fontWeight=600, align=alt.expr("datum.align"), baseline=alt.expr("datum.baseline")
        ).encode(text="text:N"),
    )


@built_once
def _bars(most: float) -> Spec:
    x = alt.X("x:Q", title=t("curve.tokens_per_word")).scale(domain=[0, most], nice=False).axis(tickCount=5)
    y = alt.Y("name:N", title=t("scores.bars_names"), sort=None).axis(
        labelLimit=300, ticks=False, labelPadding=8
    )
    rows = named("bars").encode(x, y)
    return spec(
        rows.mark_bar(cornerRadiusEnd=3, height=alt.RelativeBandSize(0.6)).encode(_paint()),
        rows.mark_text(align="left", dx=6, fontSize=13, color=INK).encode(text="text:N"),
    )
