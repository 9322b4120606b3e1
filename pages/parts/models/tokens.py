"""The first view: one text under every model, and a closer look at one word."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from mergelab.i18n import h, t
from mergelab.identity import identity
from mergelab.views.html import action, el
from mergelab.views.models import paging
from mergelab.views.models.loaded import UPLOAD, YOURS, Loaded, Shown
from mergelab.views.models.rows import cautions, pager, row
from mergelab.views.rows import rows, toggle
from pages.host import own_text
from pages.host.mount import Actions, board, text_box
from pages.host.session import ask_for, current
from pages.parts.models import assumptions, details, picker
from pages.parts.models.focus import Focus, focus
from tokenizer import limits

SAMPLE = "Unbelievably brutalist 한글"
#: In characters.
SENTENCE = 120


def show(shown: Sequence[Shown], chosen: Shown, detail: str) -> None:
    view = current()
    alone = view.presenting and bool(detail)  # a room sees the rows or one detail
    text = view.get("text", SAMPLE)
    if not alone:
        text_box("text", text, t("segment.box"), rows=1)
    limits.check("text_chars", len(text))
    opened = detail or ("" if view.presenting else "trace")
    seen = focus(chosen, text, opened)
    if not alone:
        _tools(shown, text)
        _rows(shown, seen, marked=opened in details.OF_A_WORD)
    with st.container():  # always there, so that the player keeps its place
        for each in shown:
            if isinstance(each, Loaded) and each.name == UPLOAD:
                assumptions.show(each)
    if opened and seen.laid.found.pieces:
        with st.container(key="details", gap="xsmall"):
            details.show(shown, seen, opened)


def _with_ids(text: str) -> bool:
    """They help in a sentence, and crowd a page."""
    usual = "true" if len(text) <= SENTENCE else "false"
    return current().choice("ids", ["true", "false"], usual) == "true"


def _tools(shown: Sequence[Shown], text: str) -> None:
    view = current()
    has_own = any(each.name == YOURS for each in shown)
    own = None if has_own else action("button.link", "own", "", t("models.train_own"))
    tools = el("div.row-tools", el("div", t("models.hint")), el("div", toggle("ids", _with_ids(text)), own))
    actions: Actions = {
        "ids": lambda on: view.set("ids", on or "false"),
        "own": lambda _: ask_for(own_text.dialog),
    }
    board("unpresented_tools", tools, actions)


def _rows(shown: Sequence[Shown], seen: Focus, *, marked: bool) -> None:
    view, text = current(), seen.text
    word = seen.laid.found.words[seen.index].word if marked and seen.index is not None else None
    drawn = [
        row(each, text, seen.page, current=each is seen.shown, chosen=word if each is seen.shown else None)
        for each in shown
    ]

    def replay(value: str) -> None:
        index, name = value.split(" ", 1)
        each = next(each for each in shown if each.name == name)
        view.set("model", name)
        view.set("token", None)
        view.choose("word", paging.spread(each, text).found.words[int(index)].word)
        view.set("detail", "tree" if view.get("detail") == "tree" else "trace")

    def turn(part: str) -> None:
        view.set("part", part)
        view.set("token", None)
        view.choose("word", None)

    named = identity((text, seen.page.part))[:12]
    table = rows(drawn, markers=True, ids=_with_ids(text), opens=".st-key-details", reveals=named)
    layout = el(
        "div.sheet.real", pager(seen.pages, seen.page), table, map(partial(cautions, text=text), shown)
    )
    actions: Actions = {"word": replay, "part": turn, "model": picker.choose_model}
    board("rows", layout if text else el("p.empty", h("segment.empty")), actions)
