"""BPE and Unigram at one size."""

from functools import partial

import streamlit as st

from mergelab import rivalry
from mergelab.i18n import h
from mergelab.views.html import el
from mergelab.views.unigram import rivals
from pages.host import notices, runs, toolbar
from pages.host.jobs import Task
from pages.host.mount import board
from pages.host.session import current
from tokenizer.algorithms import DEFAULT, PRUNING


def show() -> None:
    view = current()
    merging, pruning = view.recipe(algorithm=DEFAULT, force=()), view.recipe(algorithm=PRUNING[0])
    task = Task(
        f"rivals {merging.key} {pruning.key}", rivalry.train, (merging, pruning), pruning.source.light
    )
    with notices.area():
        (found,) = runs.wait([task])
        toolbar.provenance(runs.train(merging.but(merges=0, vocab_size=None))[0])
    room = view.presenting
    parts = {
        "token_part": (rivals.vocabularies, rivals.token_pages(found, room=room)),
        "part": (rivals.words, rivals.word_pages(found, room=room)),
    }
    for name, (draw, pages) in parts.items():
        page = min(pages, view.number(name, 1, 10**9, least=1))
        shown = draw(found, page, toolbar.page_turner(page, pages), room=room)
        board(f"rivals_{name}", shown, {"part": partial(view.set, name)})
    st.html(el("p.help.unpresented", h("rivals.note")))
