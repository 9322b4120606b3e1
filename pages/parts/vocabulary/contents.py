"""The search for words, and the table of every token."""

from math import ceil

import streamlit as st

from mergelab.i18n import h, t
from mergelab.run import Run
from mergelab.views.chips import word_label
from mergelab.views.html import Html, el
from mergelab.views.vocabulary import tokens
from mergelab.views.vocabulary.contents import MOST_FOUND, length_plot, sample_search
from pages.host.mount import Actions, board, text_box
from pages.host.session import bound, current
from pages.host.toolbar import page_turner
from tokenizer.text.words import split_words

MOST_SEARCHED = 300


def word_lengths(run: Run) -> None:
    log = run.log
    search = current().get("search", sample_search(run))
    words = list(dict.fromkeys(split_words(search[:MOST_SEARCHED], log.settings)))
    board("lengths", length_plot(run, words[:MOST_FOUND]))
    cut = len(words) > MOST_FOUND or len(search) > MOST_SEARCHED
    st.html(el("p.help", h("lengths.cut" if cut else "lengths.type", n=min(len(words), MOST_FOUND))))
    text_box("search", search, t("lengths.search"), rows=1)


def token_table(run: Run) -> None:
    view = current()
    find, order = view.get("find"), view.choice("sort", tokens.ORDERS)

    def restart(name: str, value: str) -> None:
        view.set(name, value)
        view.set("part", None)

    st.html(el("div.below", el("h2", t("vocab_table.title")), el("p.help", h("vocab_table.help"))))
    finder = bound("vocabulary_find", find, lambda text: restart("find", text))
    label = t("vocab_table.find")
    st.text_input(
        label,
        live=True,
        width=360,
        placeholder=label,
        label_visibility="collapsed",
        icon=":material/search:",
        **finder,
    )
    found = tokens.matching(run, find, order)
    if not found:
        st.html(el("p.empty", h("vocab_table.none", text=word_label(find))))
        return
    pages = ceil(len(found) / tokens.ROWS)
    page = min(view.number("part", 1, most=10**9, least=1), pages)  # another corpus may have fewer
    shown = found[(page - 1) * tokens.ROWS : page * tokens.ROWS]
    actions: Actions = {
        "sort": lambda name: restart("sort", name),
        "part": lambda number: view.set("part", number),
        "token": lambda token: view.set("token", run.log.tokens[int(token)].text),
        "step": lambda step: view.look_at("merges", run.recipe.source, run.recipe.options, int(step) - 1),
    }
    chosen = tokens.opened(run, shown, view.get("token"))
    board("tokens", tokens.browser(run, shown, chosen, order, _turner(page, pages, len(found))), actions)


def _turner(page: int, pages: int, found: int) -> list[Html]:
    place = h("vocab_table.page", page=page, pages=pages, n=found)
    return [*(page_turner(page, pages) if pages > 1 else []), el("span.aside", place)]
