"""The frame of the Merges page: three numbered columns, each with a heading and perhaps panes to switch."""

from collections.abc import Mapping

from mergelab.i18n import h
from mergelab.views.html import Child, Html, el


def column(number: int, name: str, title: str, aside: Child, *body: Child) -> Html:
    heading = el("h2", el("span.numeral", number), el("b", h(title)), " ", el("span.aside", aside))
    return el(f"section.step.{name}", heading, *body, data_panes=True)


def tabs(labels: Mapping[str, Child], first: str) -> list[Html]:
    return [
        el("button.tab", label, type="button", data_show=name, aria_pressed=str(name == first).lower())
        for name, label in labels.items()
    ]


def pane(name: str, first: str, *children: Child) -> Html:
    return el(f"div.pane.{name}", *children, data_pane=name, hidden=name != first)


def foot(*children: Child) -> Html:
    return el("div.foot", *children)
