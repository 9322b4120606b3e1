"""The second view: what one sentence costs in six languages."""

from collections.abc import Sequence

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views.html import action, el
from mergelab.views.models import languages
from mergelab.views.models.loaded import Shown
from pages.host.mount import Actions, board, text_box
from pages.host.session import current
from pages.parts.models import continuing, picker


def show(shown: Sequence[Shown], chosen: Shown) -> None:
    view, said = current(), continuing.sentences()
    found = languages.costs(chosen, said)
    top = el("div.finding-row", languages.finding(chosen, found, said), languages.chooser(shown, chosen))
    board("finding", el("div.sheet", top, languages.headings(chosen)), {"model": picker.choose_model})
    with st.container(gap=None):
        for code, sentence in said.items():
            # A box of its own is never redrawn, so typing in it, Hangul too, is not disturbed.
            with st.container(key=f"language_{code}", gap=None):
                name = t(f"cost.language.{code}")
                st.html(el("b", name))
                text_box(f"say_{code}", sentence, name, rows=1)
                board(f"figures_{code}", languages.figures(chosen, found, code, said))

    def restore(_: str) -> None:
        for code in said:
            view.set(f"say_{code}", None)

    undo = action("button.link", "restore", "", t("cost.restore")) if said != languages.SENTENCES else None
    cure = action("button.button.primary", "cure", "", t("cost.cure"))
    foot = el("div.cost-foot", el("p.help.unpresented", h("cost.help"), " ", undo), cure)
    actions: Actions = {"restore": restore, "cure": lambda _: view.set("detail", "continue")}
    board("cost_foot", el("div.sheet", foot, languages.every_model(shown, said)), actions)
