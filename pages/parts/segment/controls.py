"""The Segment page's slider, examples, switches and page turner."""

from functools import partial

import streamlit as st

from mergelab.i18n import h, t
from mergelab.identity import identity
from mergelab.recipes import Source
from mergelab.run import Run
from mergelab.views.html import Html, action, el
from mergelab.views.rows import toggle
from mergelab.views.segment.examples import offered
from mergelab.views.segment.lineup import Lineup
from mergelab.views.segment.paging import Page, Text
from pages.host.mount import Actions, board
from pages.host.session import bound, current
from tokenizer.text.words import split_words

CLASSIC_TEXT = "low lowest lowly"
SWITCHES = ("markers", "ids")


def known_merges(runs: list[Run]) -> int:
    view, most = current(), max(run.log.steps for run in runs)
    known = min(most, view.number("known", most, 10**9))
    if most:
        with st.popover(t("segment.known"), icon=":material/linear_scale:", key="known_menu"):
            # Streamlit resets a slider whose range changes, so each run has its own.
            name = f"known_{identity((view.run_key(), most))[:12]}"
            st.slider(
                t("segment.known"), 0, most, width=300, **bound(name, known, partial(view.set, "known"))
            )
            st.html(el("p.help", h("segment.known_help")), width=300)
    return known


def known_note(lineup: Lineup) -> Html | None:
    most = max(run.log.steps for run in lineup.runs.values())
    if lineup.known == most:
        return None
    undo = action("button.link.unpresented", "known", "", t("segment.known_all"))
    pruned = [h("pruning.no_merges"), " "] if lineup.pruned else None
    return el("p.help", h("segment.known_note", known=lineup.known, n=most), " ", pruned, undo)


def is_on(switch: str) -> bool:
    return current().choice(switch, ["", "true", "false"]) == "true"


def tools(lineup: Lineup, typed: str) -> None:
    """Words to try, and the switches of the rows."""
    view, found = current(), offered(lineup)
    every = view.get("rows") == "all"
    tries = [
        el("span", t("segment.try")),
        [action("button.link", "add", kind, t(f"segment.example.{kind}")) for kind in found],
        action("button.link", "classic", "", h("segment.classic")),
    ]
    more = t("rows.fewer" if every else "rows.more")
    switches = [
        [toggle(name, is_on(name)) for name in SWITCHES],
        action("button.link", "rows", "" if every else "all", more, data_key="rows"),
    ]
    actions: Actions = {
        "add": lambda kind: _add(lineup, typed, found.get(kind, "")),
        "classic": lambda _: _show_classic(),
        **{name: partial(_switch, name) for name in (*SWITCHES, "rows")},
    }
    board("unpresented_tools", el("div.row-tools", el("div.tries", tries), el("div", switches)), actions)


def pager(text: Text, page: Page) -> Html | None:
    pages = text.pages
    if len(pages) < 2:
        return None
    at = pages.index(page)
    moves = {"first": 0, "back": max(at - 1, 0), "next": min(at + 1, len(pages) - 1), "last": len(pages) - 1}
    # The player below has a Next of its own.
    labels = {
        name: t(f"segment.turn.{name}" if name in ("back", "next") else f"turn.{name}") for name in moves
    }
    buttons = [
        action("button.choice", "part", pages[to].part, labels[name], data_key=name, disabled=to == at)
        for name, to in moves.items()
    ]
    (number, stretches), words = page.stretch, page.words
    where = (
        h("segment.stretch", word=words.stop, n=len(text.words), number=number + 1, stretches=stretches)
        if stretches > 1
        else h("segment.part", first=words.start + 1, last=words.stop, n=len(text.words))
    )
    return el("div.choices", buttons, el("span.aside", where))


def _switch(name: str, value: str) -> None:
    current().set(name, value or None)


def _add(lineup: Lineup, typed: str, word: str) -> None:
    """At the front, where it is seen at once however long the text is."""
    view = current()
    view.set("text", typed if typed.split()[:1] == [word] else f"{word} {typed}".rstrip())
    view.set("part", None)
    view.choose("word", max(split_words(word, lineup.settings), key=len, default=None))


def _show_classic() -> None:
    view = current()
    view.look_at(view.page, Source("classic"), {})
    view.page_params.update(text=CLASSIC_TEXT, word="lowest")
