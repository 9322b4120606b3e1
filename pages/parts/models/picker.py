"""Choosing real models, and saying why one is not there."""

import streamlit as st

from mergelab.i18n import explain, h, t
from mergelab.views.html import Html, action, el, join
from pages.host import notices
from pages.host.mount import Actions, board
from pages.host.session import bound, current
from pages.parts.models import loading
from tokenizer import limits
from tokenizer.real import OFFERED


def picker() -> None:
    chosen = loading.chosen()
    others = [name for name in chosen if name not in OFFERED]
    offered = bound(
        "models",
        [name for name in chosen if name in OFFERED],
        lambda names: loading.choose([*names, *others]),
    )
    names = {key: title for key, (title, _) in OFFERED.items()}
    label = t("models.label")
    st.pills(
        label,
        list(names),
        format_func=names.__getitem__,
        selection_mode="multi",
        label_visibility="collapsed",
        wrap=True,
        **offered,
    )
    with st.popover(t("models.other")), st.container(width=420):
        with st.form("hub_name", border=False):
            name = st.text_input(
                t("models.name"), placeholder="FacebookAI/roberta-base", max_chars=200
            ).strip()
            if st.form_submit_button(t("models.add")) and name:
                typed = name.replace(",", " ").replace(
                    loading.UPLOAD, "()"
                )  # stays one name, and a malformed one
                loading.ask([typed])
                loading.choose([*chosen, typed])
                current().choose("model", typed)
                st.rerun()
        most = limits.limit("tokenizer_bytes") // limits.MB
        st.file_uploader(
            t("models.upload"), key="model_file", on_change=_uploaded, max_upload_size=4 * most + 1
        )
        st.html(el("p.help", h("models.upload_help", megabytes=most)))


def status(present: list[str]) -> None:
    """A button for the models that are not downloaded yet, and a message for each that failed."""
    own, chosen = loading.requests(), loading.chosen()
    waiting = [name for name in chosen if name not in present and name not in own.failed]
    boxes = [_failure(name) for name in chosen if name in own.failed]
    if waiting:
        names = join([loading.title(name) for name in waiting], ", ")
        button = action("button.button", "download", "", t("models.download"))
        boxes.append(notices.box("info", h("models.waiting", names=names), " ", button))
    if boxes:
        actions: Actions = {
            "download": lambda _: loading.ask(waiting),
            "retry": lambda name: loading.ask([name]),
            "remove": remove,
        }
        board("model_status", el("div.sheet", boxes), actions)


def remove(name: str) -> None:
    loading.choose([other for other in loading.chosen() if other != name])


def _failure(name: str) -> Html:
    buttons = [action("button.link", each, name, t(f"models.{each}")) for each in ("retry", "remove")]
    message = explain(loading.requests().failed[name])
    return notices.box(
        "error",
        join([el("b", loading.title(name), ":"), message, *buttons[name == loading.UPLOAD :]], " "),
    )


def _uploaded() -> None:
    if file := st.session_state["model_file"]:
        loading.take_upload(file.name, file.getvalue())
        current().choose("model", loading.UPLOAD)
