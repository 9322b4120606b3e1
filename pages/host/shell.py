"""What surrounds every page: the header, the address bar, and the handling of bad input."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from mergelab.browser import FOLDER, styles
from mergelab.i18n import LANGUAGES, h, speaking, t
from mergelab.views.html import Html, action, el, join
from pages.host import address, header, keeping, notices, own_notes
from pages.host.mount import board, mount
from pages.host.routes import OWN
from pages.host.session import current, drawing
from pages.host.view import View
from tokenizer.errors import InputError

Pages = Mapping[str, Callable[[], None]]


def run(pages: Pages) -> None:
    """Show the page that the address names. The first one is the home page."""
    view = current()
    if not view.page:
        view.language = _browser_language()
    home = next(iter(pages))
    links = {name: st.Page(render, url_path=name, default=name == home) for name, render in pages.items()}
    shown = st.navigation(list(links.values()), position="hidden")
    _arrive(view, shown.url_path or home)
    if view.next_page:
        wanted, view.next_page = view.next_page, None
        st.switch_page(links[wanted])

    st.session_state["links"] = links
    with speaking(view.language), drawing():
        _draw(view, links, shown)


def _draw(view: View, links: Mapping[str, st.Page], shown: st.Page) -> None:
    title = f"{t(f'page.{view.page}')} · MergeLab"
    st.set_page_config(page_title=title, page_icon=FOLDER / "icon.svg", layout="wide")
    if not st.session_state.get("styled"):  # then `address.js` links them, which is cheaper for a rerun
        st.html(f"<style>/* first */{styles('app')}</style>")
    header.show(view, links)
    with st.container(key=f"page_{view.page}"):
        _guarded(view, partial(own_notes.ask_for_corpus, view) if _awaiting(view) else shown.run)
        query, left_out = address.write(view)
        unkept = el("span.if-unkept", " ", t("kept.denied"))
        for warning in _warnings(left_out):
            notices.remark(join([warning, unkept]))
        if view.offer_to_forget:
            view.offer_to_forget = False
            own_notes.offer_to_forget(view)
        if view.visit:
            _visit_note(view)
    _address(view, query, left_out)
    st.session_state["styled"] = True
    if dialog := st.session_state.pop("dialog", None):
        dialog()


def _arrive(view: View, page: str) -> None:
    """The address is read on arrival at a page. From then on the view writes it."""
    if page != view.page:
        view.arrive(page)
        query = urlencode({name: st.query_params.get_all(name) for name in st.query_params}, doseq=True)
        if query:
            address.read(query, view)


def _awaiting(view: View) -> bool:
    return view.awaited is not None and view.awaited.page == view.page


def _browser_language() -> str:
    code = (st.context.locale or "").partition("-")[0].lower()
    return code if code in LANGUAGES else "en"


def _guarded(view: View, render: Callable[[], object]) -> None:
    notices.begin()
    try:
        render()
    except InputError as error:
        notices.error(error)
        if view.source.read_as == "counts":  # one click undoes “Read it as word counts”
            st.button(t("own.read_as.text"), on_click=view.pick, args=(replace(view.source, read_as="text"),))
        if view.source.encoding != "auto":
            picker = el("p.provenance", own_notes.encoding_picker(view.source.encoding))
            board("encoding", picker, own_notes.encoding_actions(view))
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        notices.error(InputError("unexpected"))
    notices.flush()


def _visit_note(view: View) -> None:
    note = el("p.help.visit", h("visit.note"), " ", action("button.link", "end", "", t("visit.end")))
    with notices.place():
        board("visit", note, {"end": lambda _: setattr(view, "visit", None)})


def _address(view: View, query: str, left_out: list[str]) -> None:
    data = {
        "query": query,
        "page": view.page,
        "awaiting": _awaiting(view),
        **keeping.publish(view),
        "files_at": f"{OWN}{view.session}/",
        "restored": view.restored,
        "forgotten": view.forgotten,
        "language": view.language,
        "large": view.large_type,
        "present": view.presenting,
        "copied": t("link.copied"),
        "by_hand": t("link.by_hand"),
        "warning": join(el("p", warning) for warning in _warnings(left_out)),
        "words": {name: t(f"streamlit.{name}") for name in ("upload",)},
    }
    mount("address", "address", data, {"restore": partial(keeping.restore, view)})


def _warnings(left_out: list[str]) -> list[Html]:
    kinds = dict.fromkeys(name if name in ("data", "force") else "text" for name in left_out)
    return [h(f"link.left_out.{kind}") for kind in kinds]
