"""What an uploaded file does not say: each assumption, its reason, and a control to change it."""

from functools import partial

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views.html import el
from mergelab.views.models.loaded import Loaded
from pages.host.session import bound, current
from pages.parts.models import loading
from tokenizer.errors import InputError
from tokenizer.real import Assumption


def show(each: Loaded) -> None:
    model = each.model
    if not (model.assumptions or model.notes):
        return
    with st.container(key="unpresented_assumed", gap="xsmall"):
        title = h("models.assumed.title" if model.assumptions else "models.assumed.read", name=each.title)
        reasons = [el("li", h(f"models.note.{code}")) for code in model.notes]
        st.html(el("div.sheet.assumed", el("p", title), el("ul", reasons) if reasons else None))
        with st.container(horizontal=True, gap="xsmall"):
            for assumption in model.assumptions:
                _control(assumption)


def _control(assumption: Assumption) -> None:
    setting = assumption.setting
    label = t(f"models.assumed.{setting}")
    st.selectbox(
        f"{label} · {t('models.assumed.changed')}" if assumption.changed else label,
        assumption.choices,
        format_func=partial(_name, setting),
        filter_mode=None,
        width=130 if isinstance(assumption.value, bool) else 290,
        **bound(f"assumed_{setting}", assumption.value, partial(_change, setting)),
    )


def _name(setting: str, value: str | bool) -> str:
    if isinstance(value, bool):
        return t("models.assumed.yes" if value else "models.assumed.no")
    return t("models.assumed.clip" if value == "clip" else f"settings.{setting}.{value}")


def _change(setting: str, value: str | bool) -> None:
    try:
        loading.assume(setting, value)
    except InputError as error:
        current().notices.append(error)
