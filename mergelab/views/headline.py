"""What a page opens on: the question that it answers, and one line on how."""

from mergelab.i18n import h
from mergelab.views.html import Html, el


def headline(topic: str) -> Html:
    return el("div.headline", el("h1", h(f"headline.{topic}")), el("p", h(f"purpose.{topic}")))
