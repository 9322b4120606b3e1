"""The top of the panel under a page's rows: what it shows, and the other things that it can show."""

from collections.abc import Mapping

from mergelab.i18n import t
from mergelab.views.html import Html, action, el


def detail_head(title: Html, labels: Mapping[str, str], chosen: str, *, presenting: bool) -> Html:
    """Its action is `detail`. A room sees the panel by itself, so there it leads back to the rows."""
    if presenting:
        return el("div.detail-head", title, action("button.choice", "detail", "", t("segment.back")))
    tabs = [
        action(
            "button",
            "detail",
            name,
            label,
            aria_pressed=str(name == chosen).lower(),
            data_reveal=".st-key-details",
        )
        for name, label in labels.items()
    ]
    choices = el("div.detail-tabs", tabs, role="group", aria_label=t("segment.detail.label"))
    return el("div.detail-head", title, choices)
