"""What the app says about the user's own corpus: that a link needs it, that it is kept, and its encoding."""

from dataclasses import replace

from mergelab.i18n import explain, h, t
from mergelab.views.html import Html, action, el
from pages.host import notices, own_text
from pages.host.mount import Actions, board
from pages.host.session import ask_for
from pages.host.view import View
from tokenizer.reading import ENCODINGS


def ask_for_corpus(view: View) -> None:
    """Stands in for the page, because a link's step and overrules mean nothing on another corpus."""
    assert view.awaited
    buttons = [
        action("button.button.primary", "supply", "", t("awaited.supply")),
        action("button.button", "leave", "", t("awaited.leave")),
    ]
    layout = el(
        "div.awaited",
        el("h1", t("awaited.title")),
        el("p", explain(view.awaited.why)),
        el("p", t("awaited.kept")),
        el("div", buttons),
    )
    actions: Actions = {
        "supply": lambda _: ask_for(own_text.dialog),
        "leave": lambda _: setattr(view, "awaited", None),
    }
    board("awaited", layout, actions)


def offer_to_forget(view: View) -> None:
    note = el("p.help", h("kept.restored"), " ", action("button.link", "forget", "", t("kept.forget")))
    with notices.place():
        board("unpresented_restored", note, {"forget": lambda _: view.forget()})


def encoding_picker(used: str) -> Html:
    """Detection can misread a very short file. The board needs `encoding_actions`."""
    options = [el("option", name, selected=name == used) for name in ENCODINGS]
    return el("label.encoding", t("encoding.label"), " ", el("select", options, data_input="encoding"))


def encoding_actions(view: View) -> Actions:
    return {"encoding": lambda name: view.pick(replace(view.source, encoding=name))}
