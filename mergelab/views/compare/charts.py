"""The charts of the Compare page."""

from typing import Any

import altair as alt

from mergelab.views.charts import BAR, INK, MUTED, built_once, colour, named, spec
from mergelab.views.looks import LOOKS
from mergelab.views.scenes import Spec
from tokenizer.algorithms import MERGING

#: Distances from the middle of the rank chart, where its edge is 1.
LINE_END, NAME_START, BAR_START, BAR_LENGTH = 0.09, 0.22, 0.52, 0.22


@built_once
def ranks(leader: str, judge: str, count: int) -> Spec:
    """Each pair on both sides, joined by a line. `y1` and `y2` are its rows, `x1` and `x2` its bars."""
    paint = alt.Scale(
        domain=["leader", "judge", "both", "other"], range=[colour(leader), colour(judge), INK, BAR]
    )
    fill = alt.Color("role:N", scale=paint, legend=None)
    rows = named("ranks").transform_calculate(
        tip1=f"-{BAR_START} - {BAR_LENGTH} * datum.x1", tip2=f"{BAR_START} + {BAR_LENGTH} * datum.x2"
    )
    lines = rows.mark_rule(
        strokeCap="round", strokeWidth=alt.expr("datum.role == 'other' ? 1.5 : 3.5")
    ).encode(x=_across(-LINE_END), x2=alt.datum(LINE_END), y=_down(1, count), y2="y2:Q", color=fill)
    return spec(lines, *_side(rows, 1, count, fill), *_side(rows, 2, count, fill), axes=False)


def _side(rows: alt.Chart, side: int, count: int, fill: alt.Color) -> list[alt.Chart]:
    sign = -1 if side == 1 else 1
    rows, tip = rows.encode(y=_down(side, count)), alt.X(f"tip{side}:Q", axis=None, stack=None, scale=_WIDTH)
    text: dict[str, Any] = {
        "align": "right" if side == 1 else "left",
        "fontSize": alt.expr("width < 480 ? 11 : 15"),
    }
    weight = alt.expr("datum.role == 'other' ? 400 : 700")
    limit = alt.expr(f"width * {(BAR_START - NAME_START) / 2} - 4")
    return [
        rows.mark_text(**text, color=MUTED, dx=sign * 6).encode(
            x=_across(sign * LINE_END), text=f"rank{side}:N"
        ),
        rows.mark_text(
            **text, color=INK, font="Source Code Pro, monospace", fontWeight=weight, limit=limit
        ).encode(x=_across(sign * NAME_START), text="name:N"),
        rows.mark_bar(orient="horizontal", size=18, cornerRadius=3).encode(
            x=tip, x2=alt.datum(sign * BAR_START), color=fill
        ),
        rows.mark_text(**text, color=INK, dx=sign * 6).encode(x=tip, text=f"score{side}:N"),
    ]


_WIDTH = alt.Scale(domain=[-1, 1], nice=False, padding=0)


def _across(position: float) -> alt.XDatum:
    return alt.XDatum(position, type="quantitative", axis=None, scale=_WIDTH)


def _down(side: int, count: int) -> alt.Y:
    return alt.Y(f"y{side}:Q", axis=None).scale(domain=[count - 0.5, -0.5], nice=False, padding=0)


@built_once
def cloud(x_title: str, y_title: str) -> Spec:
    """On logarithmic axes, pairs with the same ratio lie on a rising straight line."""
    x = (
        alt.X("product:Q", title=x_title)
        .scale(type="log", nice=False, padding=28)
        .axis(format="~s", grid=False)
    )
    y = (
        alt.Y("count:Q", title=y_title)
        .scale(type="log", nice=False, padding=28)
        .axis(format="~s", grid=False)
    )
    tooltip = alt.Tooltip("tip:N")
    points = named("cloud").mark_circle(size=70, color=MUTED, opacity=0.5).encode(x, y, tooltip=tooltip)
    by_algorithm = alt.Color("algorithm:N", legend=None, scale=_algorithm_scale(MERGING))
    guides = (
        named("guides")
        .mark_rule(strokeDash=[5, 4])
        .encode(x, y, by_algorithm, x2="product2:Q", y2="count2:Q")
    )
    winners = named("winners").encode(x, y, by_algorithm)
    dots = winners.mark_circle(size=150, opacity=1).encode(tooltip=tooltip)
    names = winners.mark_text(
        fontSize=14, fontWeight=600, dy=alt.expr("datum.lift"), align=alt.expr("datum.align")
    )
    return spec(guides, points, dots, names.encode(text="name:N"))


@built_once
def curves(dataset: str, algorithms: tuple[str, ...], x_title: str, *, threshold: bool = False) -> Spec:
    """A line for each run, with a dot at the current step."""
    x = (
        alt.X("step:Q", title=x_title)
        .scale(nice=False)
        .axis(tickMinStep=1, format=",d", grid=False, tickCount=5)
    )
    y = alt.Y("value:Q", title=None).scale(zero=threshold).axis(format=",~r", tickCount=4)
    paint = alt.Color("algorithm:N", legend=None, scale=_algorithm_scale(algorithms))
    dashes = alt.Scale(domain=list(algorithms), range=[LOOKS[name].dashes for name in algorithms])
    lines = (
        named(dataset)
        .mark_line(strokeWidth=2.2)
        .encode(x, y, paint, strokeDash=alt.StrokeDash("algorithm:N", scale=dashes, legend=None))
    )
    dots = named(f"{dataset}_now").mark_circle(size=90, opacity=1).encode(x, y, paint)
    if not threshold:
        return spec(lines, dots)
    limit = named("threshold").encode(y)
    label = limit.mark_text(align="left", x=6, dy=-9, color=INK, fontSize=13).encode(text="label:N")
    return spec(lines, limit.mark_rule(color=INK, strokeDash=[5, 4]), label, dots)


def _algorithm_scale(algorithms: tuple[str, ...]) -> alt.Scale:
    return alt.Scale(domain=list(algorithms), range=[colour(name) for name in algorithms])
