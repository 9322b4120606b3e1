"""Puts one of the modules in `browser/` on the page."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import streamlit as st

from mergelab.views.html import Html, el
from mergelab.views.scenes import Board
from pages.host.routes import ASSETS
from pages.host.view import current
from tokenizer.errors import InputError

#: For each `data-action` or `data-input` name, what to do with its value.
Actions: TypeAlias = Mapping[str, Callable[[str], object]]

# Streamlit takes one script with no imports. This one loads the real module.
_LOADER = """
export default async (component) =>
  (await import(new URL(component.data.module, location.href))).default(component);
"""


def mount(module: str, key: str, data: dict[str, Any], actions: Actions | None = None) -> None:
    def act() -> None:
        sent = st.session_state.get(key, {}).get("action")
        if actions and isinstance(sent, dict) and sent.get("name") in actions:
            # A quick second click can come from a screen that has since been replaced.
            with suppress(IndexError, InputError):
                actions[sent["name"]](str(sent.get("value")))

    _component()(
        key=key, data={"module": f"{ASSETS}{module}.js", "vega": _vega_loader(), **data}, on_action_change=act
    )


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


@cache
def _vega_loader() -> str:
    """Streamlit ships Vega, so charts need no second copy and no CDN."""
    return next((Path(st.__file__).parent / "static/static/js").glob("loadVegaEmbed.*.js")).name
