"""Real models: is this what GPT-2, BERT and T5 really do?"""

from typing import Any

import streamlit as st

from mergelab.i18n import t
from mergelab.views.models.loaded import Own, Shown
from pages.host import notices, runs, toolbar
from pages.host.session import bound, current
from pages.parts.models import continuing, cost, details, loading, picker, tokens

#: The page's views, each with its headline. The first has several details.
VIEWS = {"tokens": "models", "cost": "models_cost", "continue": "models_continue"}


def render() -> None:
    view = current()
    detail = view.choice("detail", ["", *details.DETAILS, "cost", "continue"])
    opened = detail if detail in VIEWS else "tokens"
    has_own = bool(view.picked or view.visit) and opened != "continue"
    with toolbar.row(VIEWS[opened]):
        _view_picker(opened)
        with st.container(key="corpus_place", width="content"):  # always there, so the menu stays open
            if opened == "continue":
                continuing.corpus_picker()
            elif has_own:
                toolbar.corpus_picker(width=210)
        menu = picker.menu()
    place = notices.area()
    with menu or place:
        found = loading.fetch(loading.chosen())
        picker.status(found, in_menu=menu is not None)
    with place:
        trained = runs.train(view.recipe()) if has_own and found.shown else []

    shown: list[Shown] = [*found.shown, *map(Own, trained)]
    chosen = next((each for each in shown if each.name == view.get("model")), shown[0] if shown else None)
    if chosen is None:
        picker.welcome(found)
    elif opened == "continue":
        continuing.show(found.shown, chosen.name)
    elif opened == "cost":
        cost.show(shown, chosen)
    else:
        tokens.show(shown, chosen, detail)
    for run in trained:
        toolbar.provenance(run)


def _view_picker(opened: str) -> None:
    """Buttons, and in their place on a phone a list."""
    view, label = current(), t("models.view.label")
    names = {name: t(f"models.view.{name}") for name in VIEWS}

    def chosen(widget: str) -> dict[str, Any]:
        shared = {"format_func": names.__getitem__, "label_visibility": "collapsed"}
        return shared | bound(
            widget, opened, lambda name: view.set("detail", None if name == "tokens" else name)
        )

    st.segmented_control(label, list(names), required=True, **chosen("wide_view"))
    st.selectbox(label, list(names), filter_mode=None, width=160, **chosen("narrow_view"))
