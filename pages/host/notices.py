"""Messages under the toolbar. They are HTML, because Streamlit's alerts read users' text as Markdown."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mergelab.i18n import explain
from mergelab.views.html import Child, Html, el
from pages.host.view import current
from tokenizer.errors import InputError


def begin() -> None:
    st.session_state["notice_area"] = None


def area() -> DeltaGenerator:
    """Reserve the place for messages. The player keeps its state only if nothing appears above it."""
    place = st.session_state["notice_area"] = st.container(key="notices", gap="xsmall")
    return place


def box(kind: str, *children: Child) -> Html:
    return el(f"div.notice.{kind}", *children, role="alert" if kind == "error" else "status")


def error(problem: InputError) -> None:
    _place().html(box("error", explain(problem)))


def remark(message: Html) -> None:
    """One quiet line."""
    _place().html(el("p.help", message))


def flush() -> None:
    """Show what went wrong on the way here, such as a bad parameter in a link."""
    view = current()
    for message in dict.fromkeys(map(explain, view.notices[:5])):
        _place().html(box("warning", message))
    view.notices.clear()


def _place() -> DeltaGenerator:
    return st.session_state["notice_area"] or area()
