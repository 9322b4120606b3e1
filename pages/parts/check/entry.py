"""Where the list comes from: typed, a file, the example, or a link to Compare."""

from contextlib import suppress

import streamlit as st

from mergelab.i18n import h, t
from mergelab.recipes import Source
from mergelab.views.chips import word_label
from mergelab.views.html import el
from pages.host.session import bound, current
from pages.host.view import Upload, View
from tokenizer import limits
from tokenizer.errors import InputError
from tokenizer.typed.meaning import spelled_marker
from tokenizer.typed.merges import read_merges

#: What a trainer that counts each word once makes of `hug`.
EXAMPLE = "1. u + g\n2. h + ug\n3. u + n"
HELD, UPLOADS = "merges", "check_uploads"


def merges() -> str | bytes:
    """A file is held beside the typed list, which is there again once the file is put away."""
    view = current()
    if held := view.uploads.get(HELD):
        st.html(el("p", h("check.file_held", name=word_label(held.name, 60))))
        st.button(t("check.file_drop"), on_click=_drop_file)
        return held.data
    text = view.get("homework")
    typed = bound("check_homework", text, lambda text: _keep(view, text))
    st.text_area(t("check.label"), height=230, placeholder="e s\nes + t: 9\n(l, o)", **typed)
    key = f"check_upload_{st.session_state.get(UPLOADS, 0)}"
    with st.container(key="check_buttons", horizontal=True, vertical_alignment="center", gap="xsmall"):
        # Leaving the box sends its text, so the button need do nothing more.
        st.button(t("check.run"), type="primary", width=110)
        st.file_uploader(
            t("check.file"),
            key=key,
            label_visibility="collapsed",
            max_upload_size=limits.limit("log_bytes") // limits.MB + 1,
            on_change=lambda: _hold_file(key),
        )
    return text


def strict() -> bool:
    view = current()
    chosen = view.choice("strict", ("false", "true")) == "true"
    st.toggle(
        t("check.strict"),
        **bound("check_strict", chosen, lambda on: view.set("strict", "true" if on else None)),
    )
    st.html(el("p.help", h("check.strict_help")))
    return chosen


def show_example(view: View) -> None:
    view.look_at("check", Source("hug"), {})
    view.set("homework", EXAMPLE)


def take_over(view: View) -> None:
    """Open the `homework` of a link to Compare, which uses no marker unless it is chosen or spelled."""
    text, options = view.page_params.pop("homework"), view.settings()
    spelled = None
    with suppress(InputError):  # the page will say why
        spelled = spelled_marker((merge.names for merge in read_merges(text).merges), lambda _: False)
    unmarked = not spelled and options.get("marker", "auto") == "auto"
    view.params["check"]["homework"], view.next_page = text, "check"
    if unmarked and view.source.options(options).get("marker") != "none":
        view.look_at("check", view.source, options | {"marker": "none"})
        assert view.visit
        view.visit.params["homework"] = text
    _drop_file()


def _keep(view: View, text: str) -> None:
    """What is typed during a visit outlasts it."""
    for params in (view.page_params, view.params["check"]):
        params["homework"] = text
        params.pop("part", None)


def _hold_file(key: str) -> None:
    if file := st.session_state[key]:
        current().uploads[HELD] = Upload(file.name, file.getvalue())
        st.session_state[UPLOADS] = st.session_state.get(UPLOADS, 0) + 1  # the next uploader starts empty
        current().set("part", None)


def _drop_file() -> None:
    current().uploads.pop(HELD, None)
    current().set("part", None)
