"""Segment: how is my word split, and what if it was never seen?"""

from functools import partial

import streamlit as st

from mergelab.i18n import h, t
from mergelab.identity import identity
from mergelab.recipes import CUSTOM
from mergelab.views.html import el
from mergelab.views.rows import rows
from mergelab.views.segment import examples, lineup, paging
from mergelab.views.segment.rows import MORE, clickable, row
from pages.host import notices, runs, settings_menu, toolbar
from pages.host.mount import Actions, board, text_box
from pages.host.session import current
from pages.parts.segment import controls, details, early, pruned
from pages.parts.segment.focus import Focus, focus
from tokenizer import limits


def render() -> None:
    view = current()
    with toolbar.row():
        toolbar.corpus_picker()
        slider = st.container(width="content")
        settings_menu.menu(beside=pruned.wanted())
    above = notices.area()
    early.show()
    with above:
        trained = runs.train(*lineup.recipes(view.recipe))
        unigram = pruned.train()
        own = view.source.name == CUSTOM
        if own:  # how it was read matters at once, and a credit can wait
            toolbar.provenance(trained[0])
    with slider:
        tokenizers = lineup.Lineup(trained, controls.known_merges(trained), unigram)

    # A room sees the rows or one detail. Elsewhere a replay is open from the start.
    detail = view.choice("detail", ["", *details.DETAILS])
    alone = view.presenting and bool(detail)
    typed = view.get("text", examples.opening(tokenizers))
    if not alone:
        text_box("text", typed, t("segment.box"), rows=1)
    limits.check("text_chars", len(typed))
    parts = 2 if view.presenting or view.large_type else paging.PARTS_A_PAGE
    seen = focus(tokenizers, paging.paged(typed, tokenizers.settings, parts))
    opened = detail or ("" if view.presenting or st.context.is_embedded else "trace")
    if not alone:
        controls.tools(tokenizers, typed)
        _rows(seen, marked=opened in details.OF_A_WORD)
    if opened:
        with st.container(key="details", gap="xsmall"):
            details.show(seen, opened)
    if not own:
        toolbar.provenance(trained[0])


def _rows(seen: Focus, *, marked: bool) -> None:
    view, tokenizers, text = current(), seen.lineup, seen.text
    every = view.choice("rows", ["", "all"])
    shown = [
        clickable(
            row(tokenizers, name, text, seen.page),
            text,
            seen.word if marked else None,
            replays=name in tokenizers.subwords,
            current=name == seen.method,
        )
        for name in tokenizers.methods
        if every or name not in MORE or name == seen.method
    ]

    def replay(value: str) -> None:
        name, position = value.split()
        view.choose("word", text.words[int(position)])
        view.set("method", name if name in tokenizers.subwords else seen.method)
        view.set("detail", "tree" if view.get("detail") == "tree" else "trace")

    table = rows(
        shown,
        markers=controls.is_on("markers"),
        ids=controls.is_on("ids"),
        opens=".st-key-details",
        reveals=identity((text.typed, seen.page.part))[:12],
    )
    layout = el("div.sheet", controls.pager(text, seen.page), table, controls.known_note(tokenizers))
    actions: Actions = {
        "word": replay,
        "part": partial(view.set, "part"),
        "known": lambda _: view.set("known", None),
    }
    board("rows", layout if text.words else el("p.empty", h("segment.empty")), actions)
