"""The panel below the Segment page's rows."""

import streamlit as st

from mergelab.i18n import h, t
from mergelab.run import PruningRun
from mergelab.views.detail_head import detail_head
from mergelab.views.html import el
from mergelab.views.segment import korean
from mergelab.views.segment.decoding import decoding
from mergelab.views.segment.lineup import Lineup, in_unit
from mergelab.views.segment.rows import about
from mergelab.views.split import split_view
from mergelab.views.token_row import token_row
from mergelab.views.trace import trace_scene
from pages.host import runs
from pages.host.mount import board
from pages.host.player import play
from pages.host.session import current
from pages.parts import family_tree
from pages.parts.segment import own_rules
from pages.parts.segment.focus import Focus
from tokenizer.settings import CHOICES
from tokenizer.text.branches import explain_split
from tokenizer.text.tokens import Token

OF_A_WORD = ("trace", "tree")
DETAILS = (*OF_A_WORD, "decode", "split", "korean", "rules")
#: The two methods are compared for words of up to this many tokens.
MOST_COMPARED = 24


def show(seen: Focus, detail: str) -> None:
    lineup, word = seen.lineup, seen.word
    _head(seen, detail)
    if detail == "rules":
        own_rules.show()
    elif detail == "korean":
        trained = runs.train(*(in_unit(current().recipe, unit) for unit in CHOICES["unit"]))
        st.html(korean.side_by_side(korean.hangul_in([word or "", *seen.words]), trained, lineup.known))
    elif word is None:
        return
    elif detail == "decode":
        board("decoding", decoding(lineup, seen.text.typed))
    elif detail == "split":
        cuts = explain_split(seen.text.typed, lineup.settings)
        board("split", split_view(cuts[seen.page.words.start : seen.page.words.stop]))
    elif lineup.pruned and seen.method == lineup.pruned.algorithm:
        if detail == "trace":
            _lattice(lineup.pruned, word)
        else:
            st.html(el("p.empty", h("pruning.no_tree")))
    else:
        (_trace if detail == "trace" else _tree)(lineup, seen.method, word)


def _head(seen: Focus, detail: str) -> None:
    view = current()
    if detail not in OF_A_WORD:
        title = el("p.about", el("span", h(f"segment.purpose.{detail}")))
    else:
        title = about(seen.lineup, seen.method, seen.word) if seen.word else el("p.about")
    labels = {name: t(f"segment.detail.{name}") for name in DETAILS}
    head = detail_head(title, labels, detail, presenting=view.presenting)
    actions = {"detail": lambda name: view.choose("detail", name or None)}
    board("detail_head", head, actions)


def _trace(lineup: Lineup, name: str, word: str) -> None:
    model, chips = lineup.models[name], lineup.methods[name].chips
    method = model.default_method
    other = "longest" if method == "merges" else "merges"
    found, rival = model.segment(word), model.segment(word, other)
    play(trace_scene(found, method, model, chips, model.settings.algorithm))
    if found.tokens != rival.tokens:
        own, theirs = (token_row(chips, each.tokens, most=MOST_COMPARED) for each in (found, rival))
        board("unpresented_differs", el("p.differs", h(f"trace.differs.{other}", own=own, other=theirs)))


def _lattice(run: PruningRun, word: str) -> None:
    model = run.log.tokenizer()
    play(trace_scene(model.segment(word), model.default_method, model, run.chips, run.algorithm), about=[run])


def _tree(lineup: Lineup, name: str, word: str) -> None:
    view, model, run = current(), lineup.models[name], lineup.runs[name]

    def parents(token: Token) -> tuple[int, Token, Token] | None:
        step = run.log.step_made(model.id_of(token)) if model.knows(token) else None
        return (step, *model.rules[step - 1]) if step else None

    def open_step(step: int) -> None:
        """Show this very run on Merges, just before the merge."""
        view.look_at("merges", run.recipe.source, run.recipe.options, step - 1)

    family_tree.show(model.segment(word).tokens, run.chips, parents, open_step)
