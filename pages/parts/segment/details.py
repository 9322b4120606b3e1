"""What opens on demand below the Segment page's table."""

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views.chips import word_label
from mergelab.views.html import el
from mergelab.views.segment import korean
from mergelab.views.segment.decoding import decoding
from mergelab.views.segment.lineup import TRAINED, Lineup, in_unit
from mergelab.views.token_row import token_row
from mergelab.views.trace import trace_scene
from pages.host import runs, toolbar
from pages.host.mount import board
from pages.host.player import play
from pages.host.session import current
from pages.parts import family_tree
from pages.parts.segment import own_rules
from tokenizer.settings import CHOICES
from tokenizer.text.tokens import Token

DETAILS = ("trace", "tree", "decode", "korean", "rules")


def show(lineup: Lineup, words: list[str], word: str | None) -> None:
    labels = {name: t(f"segment.detail.{name}") for name in DETAILS}
    detail = toolbar.switch("detail", labels, t("segment.detail.label"), optional=True)
    if detail == "rules":
        own_rules.show()
    elif detail == "korean":
        trained = runs.train(*(in_unit(current().recipe, unit) for unit in CHOICES["unit"]))
        st.html(korean.side_by_side(korean.hangul_in([word or "", *words]), trained, lineup.known))
    elif detail == "decode" and words:
        st.html(decoding(lineup, words))
    elif detail and word:
        with st.container(horizontal=True, vertical_alignment="center"):
            name = toolbar.switch(
                "method", {name: t(f"method.{name}") for name in TRAINED}, t("segment.column.method")
            )
            st.html(el("span.aside", h("segment.chosen", word=word_label(word))), width="content")
        (_trace if detail == "trace" else _tree)(lineup, name, word)


def _trace(lineup: Lineup, name: str, word: str) -> None:
    model, chips = lineup.models[name], lineup.methods[name].chips
    method = model.default_method
    other = "longest" if method == "merges" else "merges"
    found, rival = model.segment(word), model.segment(word, other)
    rows = {"own": token_row(chips, found.tokens, most=12), "other": token_row(chips, rival.tokens, most=12)}
    differs = found.tokens != rival.tokens
    board(
        "differs",
        el("p.differs.notice", h(f"trace.differs.{other}", **rows))
        if differs
        else el("p.help", h(f"trace.same.{other}")),
    )
    play(trace_scene(found, method, model, chips, model.settings.algorithm))


def _tree(lineup: Lineup, name: str, word: str) -> None:
    view, model, run = current(), lineup.models[name], lineup.runs[name]

    def parents(token: Token) -> tuple[int, Token, Token] | None:
        step = run.log.step_made(model.id_of(token))
        return (step, *model.rules[step - 1]) if step else None

    def open_step(step: int) -> None:
        """Show this very run on Merges, just before the merge."""
        view.look_at("merges", run.recipe.source, run.recipe.options, step - 1)

    family_tree.show(model.segment(word).tokens, run.chips, parents, open_step)
