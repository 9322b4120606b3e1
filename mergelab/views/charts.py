"""What the Altair charts share. Colours are CSS variables, so a chart follows the theme without a rebuild."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec

import altair as alt

from mergelab.i18n import language
from mergelab.identity import identity, remembered
from mergelab.views.html import Html, el
from mergelab.views.scenes import Rows, Spec

P = ParamSpec("P")

MOST_POINTS = 200

INK, MUTED, LINE, BAR = "var(--ink)", "var(--muted)", "var(--line)", "var(--bar)"


#: By key, the specs that were made when a site was built. In a browser, Altair takes seconds to start.
made_ahead: dict[str, Spec] = {}
_recorded: ContextVar[dict[str, Spec] | None] = ContextVar("recorded", default=None)


def built_once(build: Callable[P, Spec]) -> Callable[P, Spec]:
    """Altair is slow, so each spec is built once."""
    remembering = remembered(64)(build)

    @wraps(build)
    def call(*args: P.args, **kwargs: P.kwargs) -> Spec:
        key = identity((build.__module__, build.__name__, language(), args, kwargs))
        found = made_ahead.get(key) or remembering(*args, **kwargs)
        if (recorded := _recorded.get()) is not None:
            recorded[key] = found
        return found

    return call


@contextmanager
def recording() -> Iterator[dict[str, Spec]]:
    """Gathers the specs that are asked for in this block, for `made_ahead`."""
    found: dict[str, Spec] = {}
    token = _recorded.set(found)
    try:
        yield found
    finally:
        _recorded.reset(token)


def colour(name: str) -> str:
    return f"var(--{name})"


def named(dataset: str) -> alt.Chart:
    """A chart whose rows come from the scene or the frame."""
    return alt.Chart(alt.NamedData(dataset))


def canvas(name: str, description: str, selector: str = "div") -> Html:
    """The place of a chart in a layout. The chart takes this element's size."""
    return el(f"{selector}.chart", data_chart=name, role="img", aria_label=description)


def spec(*layers: Any, axes: bool = True) -> Spec:
    """Without axes the marks fill the element exactly, so that HTML rows can line up with them."""
    text: dict[str, Any] = {
        "labelColor": MUTED,
        "titleColor": MUTED,
        "labelFontSize": 13,
        "titleFontSize": 13,
    }
    size = alt.AutoSizeParams(type="fit" if axes else "none", contains="padding", resize=axes)
    chart = (
        alt.layer(*layers)
        .properties(autosize=size, padding=6 if axes else 0)
        .configure(background="transparent", font="var(--sans)", aria=False)
        .configure_view(stroke=None)
        .configure_axis(gridColor=LINE, domainColor=BAR, tickColor=BAR, titleFontWeight="normal", **text)
        .configure_legend(labelLimit=0, columnPadding=16, **text)
    )
    return dict(chart.to_dict())


def sampled(count: int, most: int = MOST_POINTS) -> list[int]:
    """Evenly spread indices, first and last included: enough for a smooth line."""
    return sorted({round(index * (count - 1) / most) for index in range(most + 1)}) if count else []


def series(values: Sequence[float], **fields: object) -> Rows:
    return [{"step": step, "value": values[step], **fields} for step in sampled(len(values))]
