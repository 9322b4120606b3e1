"""The Segment page's slider, examples and page turner."""

import streamlit as st

from mergelab.i18n import h, t
from mergelab.recipes import Source
from mergelab.run import Run
from mergelab.views.chips import word_label
from mergelab.views.html import Html, action, el
from mergelab.views.segment.examples import examples
from mergelab.views.segment.lineup import Lineup
from pages.host.mount import Actions, board
from pages.host.session import bound_param, current
from pages.host.toolbar import page_turner

CLASSIC_TEXT = "low lowest lowly"


def known_merges(runs: list[Run]) -> int:
    view, most = current(), max(run.log.steps for run in runs)
    known = min(most, view.number("known", most, 10**9))
    if most:
        with st.container(horizontal=True, vertical_alignment="center", width=430, key="known"):
            st.html(el("span.aside", t("segment.known")), width="content")
            st.slider(
                t("segment.known"), 0, most, label_visibility="collapsed", **bound_param("known", known)
            )
    return known


def text(lineup: Lineup) -> str:
    """What the user typed, or else one word of each kind."""
    opening = list(examples(lineup).values())[:3]
    return current().get("text", " ".join(opening))


def example_buttons(lineup: Lineup, typed: str) -> None:
    found = examples(lineup)
    buttons = [
        action(
            "button.choice",
            "add",
            kind,
            el("span.aside", t(f"segment.example.{kind}")),
            " ",
            word_label(word),
        )
        for kind, word in found.items()
    ]
    classic = action("button.link", "classic", "", h("segment.classic"))
    actions: Actions = {
        "add": lambda kind: _add(typed, found.get(kind, "")),
        "classic": lambda _: _show_classic(),
    }
    board("examples", el("div.choices", el("span.aside", t("segment.add")), buttons, classic), actions)


def pager(number: int, parts: list[list[str]]) -> Html | None:
    if len(parts) < 2:
        return None
    before = sum(map(len, parts[: number - 1]))
    where = h("segment.part", first=before + 1, last=before + len(parts[number - 1]), n=sum(map(len, parts)))
    return el("div.choices", page_turner(number, len(parts)), el("span.aside", where))


def _add(typed: str, word: str) -> None:
    """At the front, where it is seen at once however long the text is."""
    view = current()
    view.set("text", f"{word} {typed}".rstrip())
    view.set("part", None)


def _show_classic() -> None:
    view = current()
    view.look_at(view.page, Source("classic"), {})
    view.page_params.update(text=CLASSIC_TEXT, word="lowest")
