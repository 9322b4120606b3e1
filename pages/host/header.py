"""The header: the pages, Present, Share, and the switches for theme, type size and language."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mergelab.i18n import LANGUAGES, t
from mergelab.views import switches
from mergelab.views.html import Html, action, el
from pages.host.mount import Actions, board
from pages.host.view import View


def show(view: View, links: Mapping[str, st.Page]) -> None:
    actions: Actions = {
        "language": lambda code: setattr(view, "language", code if code in LANGUAGES else view.language),
        "large": lambda _: setattr(view, "large_type", not view.large_type),
        "present": lambda on: setattr(view, "presenting", on == "on"),
    }
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap=None):
        here = el(
            "button.plain.menu", t(f"page.{view.page}"), type="button", data_menu=True, aria_expanded="false"
        )
        with st.container(key="brand", width="content"):
            board("header_brand", el("div.tools", el("span.brand", "MergeLab"), here))
        with st.container(key="navigation", horizontal=True, wrap=False, gap=None):
            for name, link in links.items():
                with st.container(key=f"{'here' if name == view.page else 'to'}_{name}", width="content"):
                    st.page_link(link, label=t(f"page.{name}"))
        with st.container(
            key="tools", horizontal=True, vertical_alignment="center", width="content", gap=None
        ):
            present = switches.present(data_action="present", data_value="on")
            leave = switches.leave(data_action="present", data_value="off")
            board("header_present", el("div.tools", present, leave), actions)
            _share()
            board("header_switches", _switches(view), actions)


def share_menu(part: str = "files") -> DeltaGenerator | None:
    """The place for a page's downloads, while the Share menu is open."""
    place: DeltaGenerator | None = st.session_state["share_places"].get(part)
    return place


def _share() -> None:
    popover = st.popover(t("share.title"), key="share_menu", type="tertiary", on_change="rerun")
    st.session_state["share_places"] = {}
    if popover.open:
        with popover.container(key="share", width=340, gap="xsmall"):
            board(
                "copy",
                el("div.copy", el("button.button.primary", t("link.copy"), type="button", data_copy=True)),
            )
            st.session_state["share_places"] = {
                part: st.container(gap="xsmall") for part in ("replay", "files")
            }


def _switches(view: View) -> Html:
    name = t("shell.large_type")
    large = action(
        "button.plain.large",
        "large",
        "",
        "Aa",
        aria_pressed=str(view.large_type).lower(),
        title=name,
        aria_label=name,
    )
    others = [
        action("button.plain", "language", code, label, lang=code)
        for code, label in LANGUAGES.items()
        if code != view.language
    ]
    return el("div.tools", switches.theme(), large, others)
