"""“The code”: the textbook version of the algorithms, as it stands in the engine."""

import inspect

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views.html import el
from pages.host.session import open_dialog
from tokenizer import textbook


def dialog() -> None:
    open_dialog(t("code.title"), _show, "large")


def _show() -> None:
    st.html(el("p.help", h("code.help")))
    st.code(inspect.getsource(textbook), "python", line_numbers=True, wrap_lines=True)
