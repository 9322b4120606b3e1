"""Messages under the toolbar. They are HTML, because Streamlit's alerts read users' text as Markdown."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mergelab.i18n import explain, h, t
from mergelab.views.html import Child, Html, el
from pages.host.session import current
from tokenizer.errors import InputError


def begin() -> None:
    st.session_state["notice_area"] = st.session_state["menu_area"] = None


def in_menu() -> None:
    """An open menu covers the page, so an error that it causes is shown in the menu."""
    st.session_state["menu_area"] = st.container()


def area() -> DeltaGenerator:
    """Reserve the place for messages. The player keeps its state only if nothing appears above it."""
    place = st.session_state["notice_area"] = st.container(key="notices", gap="xsmall")
    return place


def box(kind: str, *children: Child) -> Html:
    return el(f"div.notice.{kind}", *children, role="alert" if kind == "error" else "status")


def error(problem: InputError) -> None:
    (st.session_state["menu_area"] or place()).html(box("error", explain(problem)))


def left_out(algorithm: str, problem: InputError) -> None:
    """One of several algorithms cannot be shown."""
    (st.session_state["menu_area"] or place()).html(
        box("warning", h("pruning.left_out", name=t(f"algorithm.{algorithm}")), " ", explain(problem))
    )


def remark(message: Html) -> None:
    """One quiet line."""
    place().html(el("p.help", message))


def flush() -> None:
    """Show what went wrong on the way here, such as a bad parameter in a link."""
    view = current()
    for message in dict.fromkeys(map(explain, view.notices[:5])):
        place().html(box("warning", message))
    view.notices.clear()


def place() -> DeltaGenerator:
    return st.session_state["notice_area"] or area()
