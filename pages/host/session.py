"""The visitor's view in Streamlit's session, and widgets that show it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import streamlit as st

from mergelab.i18n import speaking
from pages.host.view import View


def current() -> View:
    view: View = st.session_state.setdefault("view", View())
    return view


@contextmanager
def drawing() -> Iterator[None]:
    """Around a whole run.

    A widget is told its value once, and misses it if another run follows before the browser has drawn it.
    So after a run that was cut short, a change of page or a restoring, every widget is told again.
    """
    view = current()
    screen = (view.page, view.restored)
    st.session_state["steady"] = st.session_state.pop("drawn", None) == screen
    yield
    st.session_state["drawn"], st.session_state["steady"] = screen, True


def bound(name: str, value: object, changed: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and report a change, so that the view is the only state."""
    key = (
        f"{name}_{current().language}"  # a widget remembers its choice by label, so each language has its own
    )
    if key not in st.session_state or st.session_state[key] != value or not st.session_state.get("steady"):
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def bound_param(name: str, value: object) -> dict[str, Any]:
    """The same for one of the page's parameters."""
    view = current()
    return bound(f"{view.page}_{name}", value, lambda new: view.set(name, new))


def open_dialog(title: str, body: Callable[[], None], width: Literal["medium", "large"] = "medium") -> None:
    """A dialog reruns by itself, outside the shell that gives the page its language."""

    def draw() -> None:
        with speaking(current().language):
            body()

    st.dialog(title, width=width, on_dismiss="rerun")(draw)()


def ask_for(dialog: Callable[[], None]) -> None:
    """A callback cannot open a dialog, so the shell opens it once the page is drawn."""
    st.session_state["dialog"] = dialog
