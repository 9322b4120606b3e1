"""Choosing real models, and saying why one is not there."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mergelab.i18n import explain, h, t
from mergelab.views.html import Html, action, el, join
from mergelab.views.models.loaded import UPLOAD
from pages.host import notices
from pages.host.mount import Actions, board
from pages.host.session import bound, current
from pages.parts.models import loading
from pages.parts.models.loading import Fetched
from tokenizer import limits
from tokenizer.errors import InputError
from tokenizer.real import OFFERED

MENU = "models_menu"


def menu() -> DeltaGenerator | None:
    """While it is open it covers the page, so it gives a place of its own for `status`."""
    if st.session_state.pop("model_added", False):
        st.session_state[MENU] = False
    popover = st.popover(t("models.label"), icon=":material/library_add:", key=MENU, on_change="rerun")
    if not popover.open:
        return None
    with popover, st.container(key="models_choice", width=480, gap="xsmall"):
        _offered()
        place = st.container()
        _another()
    return place


def _offered() -> None:
    chosen = loading.chosen()
    others = [name for name in chosen if name not in OFFERED]

    def choose(names: list[str]) -> None:
        loading.choose([*(name for name in loading.chosen() if name in names or name in others), *names])

    st.pills(
        t("models.offered", most=loading.MOST_SHOWN),
        list(OFFERED),
        format_func=loading.title,
        selection_mode="multi",
        wrap=True,
        **bound("models", [name for name in chosen if name in OFFERED], choose),
    )
    listed = [el("span", el("b", loading.title(name)), " ", _button("remove", name)) for name in others]
    with st.container():
        if listed:
            board("other_models", el("div.choices", listed), {"remove": loading.remove})


def _another() -> None:
    """What goes wrong is said between the two ways to add a model, and what was typed stays."""
    with st.form("hub_name", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(t("models.name"), placeholder="FacebookAI/roberta-base").strip()
        pressed = st.form_submit_button(t("models.add"))
    place = st.container()
    most = limits.limit("tokenizer_bytes") // limits.MB
    file = st.file_uploader(t("models.upload"), max_upload_size=4 * most + 1)
    st.html(el("p.help", h("models.upload_help", megabytes=most)))
    with place:
        try:
            if pressed and typed:
                loading.add(typed)
            elif file:
                loading.take_upload(file.name, file.getvalue())
            else:
                return
        except InputError as error:
            st.html(notices.box("error", explain(error)))
            return
    st.session_state["model_added"] = True
    st.rerun()


def status(found: Fetched, *, in_menu: bool) -> None:
    """A word on each chosen model that is not shown."""
    boxes = [_failure(name, error) for name, error in found.failed.items()]
    if found.waiting and (found.shown or in_menu):
        button = action("button.button", "download", "", t("models.download"))
        boxes.append(notices.box("info", h("models.waiting", names=_titles(found.waiting)), " ", button))
    if found.crowded:
        message = h("models.crowded", most=loading.MOST_SHOWN, names=_titles(found.crowded))
        boxes.append(notices.box("warning", message))
    if found.file_missing:
        boxes.append(notices.box("warning", h("models.file_missing"), " ", _button("remove", UPLOAD)))
    if boxes:
        board("model_status", el("div.sheet", boxes), _actions(found))


def welcome(found: Fetched) -> None:
    """In place of a page that has no model to show."""
    if found.waiting:
        said = h("models.welcome.download", names=_titles(found.waiting))
        start = [
            action("button.button.primary", "download", "", said),
            el("p.help", h("models.welcome.once")),
        ]
    else:
        start = [action("button.button.primary", "menu", "", t("models.welcome.choose"))]
    points = [el("li", h(f"models.welcome.{name}")) for name in ("tokens", "replay", "cost")]
    body = (
        el("h2", t("models.welcome.title")),
        el("ul", points),
        start,
        el("p.help", h("models.welcome.other")),
    )
    board("welcome", el("section.welcome", body), _actions(found))


def _actions(found: Fetched) -> Actions:
    return {
        "download": lambda _: loading.ask(found.waiting),
        "retry": lambda name: loading.ask([name]),
        "remove": loading.remove,
        "menu": lambda _: st.session_state.update({MENU: True}),
    }


def _titles(names: list[str]) -> Html:
    return join(map(loading.title, names), ", ")


def _button(name: str, model: str) -> Html:
    return action("button.link", name, model, t(f"models.{name}"))


def _failure(name: str, error: InputError) -> Html:
    parts = [
        el("b", loading.title(name), ":"),
        explain(error),
        _button("retry", name),
        _button("remove", name),
    ]
    return notices.box("error", join(parts, " "))


def choose_model(name: str) -> None:
    current().choose("model", name)
