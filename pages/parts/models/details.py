"""The panel below the Real models page's rows."""

from collections.abc import Sequence
from functools import partial

from mergelab.i18n import h, t
from mergelab.views.detail_head import detail_head
from mergelab.views.html import Html, el
from mergelab.views.models import stages
from mergelab.views.models.loaded import YOURS, Shown
from mergelab.views.models.rows import about, has_steps, name_label, remarks
from mergelab.views.split import split_view
from mergelab.views.trace import trace_scene
from pages.host.mount import board
from pages.host.player import play
from pages.host.session import current
from pages.parts import family_tree
from pages.parts.models.focus import LARGEST, Focus

OF_A_WORD = ("trace", "tree")
DETAILS = (*OF_A_WORD, "split", "stages", "first")


def show(shown: Sequence[Shown], seen: Focus, detail: str) -> None:
    view, each, laid = current(), seen.shown, seen.laid
    _head(seen, detail)
    if detail == "stages":
        board("stages", stages.stages(each, seen.text, seen.page))
    elif detail == "split":
        board("split", split_view(each.reasons(laid.found, seen.text, laid.words_on(seen.page))))
    elif detail != "trace" and not each.rules:
        board("no_rules", el("p.notice", h("models.no_rules", name=each.title)))
    elif detail == "first":
        listed = [other for other in shown if other is each or other.name == YOURS]
        rank = view.number("rank", 1, LARGEST, least=1)
        board("first_rules", stages.first_rules(listed, rank), {"rank": partial(view.set, "rank")})
    elif seen.index is not None:
        word = laid.found.words[seen.index]
        if detail == "tree":
            family_tree.show(word.tokens, each.chips, each.parents)
        elif each.method and has_steps(laid, seen.index):
            play(trace_scene(word, each.method, each.model, each.chips, each.kind))


def _head(seen: Focus, detail: str) -> None:
    view = current()
    notes: list[Html] = []
    if detail in OF_A_WORD and seen.index is not None:
        title = about(seen.shown, seen.laid, seen.index)
        notes = remarks(seen.laid, seen.index) if detail == "trace" else []
    else:
        purpose = None if detail in OF_A_WORD else h(f"models.purpose.{detail}")
        title = el("p.about", name_label(seen.shown), " ", el("span", purpose))
    labels = {name: t(f"models.detail.{name}") for name in DETAILS}
    head = detail_head(title, labels, detail, presenting=view.presenting)
    board("detail_head", el("div.sheet", head, notes), {"detail": _open})


def _open(detail: str) -> None:
    view = current()
    view.choose("detail", detail or None)
    view.set("rank", 1 if detail == "first" else None)
