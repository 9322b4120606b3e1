"""Segment: how is my word split, and what if it was never seen?"""

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views.html import el
from mergelab.views.segment import grid, lineup
from pages.host import notices, runs, settings_menu, toolbar
from pages.host.mount import board, text_box
from pages.host.session import current
from pages.parts.segment import controls, details
from tokenizer import limits
from tokenizer.text.words import split_words


def render() -> None:
    view = current()
    with toolbar.row():
        toolbar.corpus_picker()
        settings_menu.menu()
        st.space("stretch")
        slider = st.container(width="content")
    with notices.area():
        trained = runs.train(*lineup.recipes(view.recipe))
        toolbar.provenance(trained[0])
    with slider:
        tokenizers = lineup.Lineup(trained, controls.known_merges(trained))

    text = controls.text(tokenizers)
    text_box("text", text, t("segment.box"), rows=1)
    controls.example_buttons(tokenizers, text)
    limits.check("text_chars", len(text))
    words = split_words(text, tokenizers.settings)
    parts = grid.parts(words) or [[]]
    number = min(view.number("part", 1, 10**9, least=1), len(parts))
    shown = parts[number - 1]
    word = view.get("word") if view.get("word") in shown else max(shown, key=len, default=None)

    def replay(index: str) -> None:
        view.choose("word", shown[int(index)])
        view.set("detail", "tree" if view.get("detail") == "tree" else "trace")

    table = grid.grid(tokenizers, shown, grid.totals(tokenizers, text), word if view.get("detail") else None)
    layout = (
        el("div.sheet", controls.pager(number, parts), table) if words else el("p.empty", h("segment.empty"))
    )
    board("grid", layout, {"word": replay, "part": lambda to: view.set("part", to)})
    with st.container(key="details", gap="xsmall"):
        details.show(tokenizers, shown, word)
