"""Puts one of the modules in `mergelab/browser/app/` on the page."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import streamlit as st

from mergelab.i18n import speaking
from mergelab.identity import identity
from mergelab.views.html import Html, el
from mergelab.views.scenes import Board
from pages.host.routes import ASSETS
from pages.host.session import current
from pages.host.view import View
from tokenizer.errors import InputError

#: For each `data-action` or `data-input` name, what to do with its value.
Actions: TypeAlias = Mapping[str, Callable[[str], object]]

# Streamlit takes one script with no imports. This one loads the real module.
_LOADER = """
export default async ({ data: [data], ...component }) =>
  (await import(new URL(data.module, location.href))).default({ ...component, data });
"""


def mount(module: str, key: str, data: dict[str, Any], actions: Actions | None = None) -> None:
    screen = identity((data.get("layout"), data.get("frames")))[:12]

    def act() -> None:
        sent = st.session_state.get(key, {}).get("action")
        if isinstance(sent, dict):
            obey(sent, screen, actions or {}, current())

    data = {"module": f"{ASSETS}app/{module}.js", "screen": screen, "session": current().session, **data}
    # In a list, because Streamlit would search each value of a dict for a table.
    _component()(key=key, data=[data], on_action_change=act)


def obey(sent: dict[str, Any], screen: str, actions: Actions, view: View) -> None:
    """A click names the screen that it was made on. On one that has since been replaced, it means nothing."""
    if sent.get("screen", screen) != screen or sent.get("name") not in actions:
        return
    try:
        with speaking(view.language):
            actions[sent["name"]](str(sent.get("value")))
    except InputError as error:
        view.notices.append(error)


def board(key: str, shown: Html | Board, actions: Actions | None = None) -> None:
    """Our own HTML, with its buttons and charts wired up."""
    mount("board", key, vars(shown if isinstance(shown, Board) else Board(shown)), actions)


def text_box(name: str, value: str, label: str, *, rows: int = 2) -> None:
    """A box for one of the page's parameters. Unlike Streamlit's, it reports while the user types."""
    view = current()
    box = el(
        "textarea.field",
        data_input=name,
        rows=rows,
        aria_label=label,
        placeholder=label,
        dir="auto",
        spellcheck="false",
    )
    data = {"layout": box, "inputs": {name: value}}
    mount("board", f"box_{view.page}_{name}", data, {name: lambda text: view.set(name, text)})


@st.cache_resource(show_spinner=False)
def _component() -> Any:
    """Registered on first use, because the server does not exist yet when this module is imported."""
    return st.components.v2.component("mergelab", js=_LOADER, isolate_styles=False)
