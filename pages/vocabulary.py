"""Vocabulary: how large should it be, and what does it compress?"""

import streamlit as st

from mergelab.i18n import h, t
from mergelab.recipes import LARGE_CORPUS, Source
from mergelab.views.html import action, el
from mergelab.views.vocabulary.contents import growth
from pages.host import notices, runs, settings_menu, toolbar
from pages.host.mount import board
from pages.host.session import current
from pages.parts.vocabulary import contents, curves
from tokenizer.algorithms import PRUNING


def render() -> None:
    view = current()
    with toolbar.row():
        toolbar.corpus_picker()
        settings_menu.menu(beside=PRUNING)
    with notices.area():
        (run,) = runs.train(view.recipe())
        toolbar.provenance(run)
        if len(run.log.words) < LARGE_CORPUS:
            offer = action("button.link", "everyday", "", t("curve.use_everyday"))
            message = notices.box("info", h("curve.too_small", n=len(run.log.words)), " ", offer)
            board("offer", message, {"everyday": lambda _: _use_everyday()})

    curves.show()
    with st.container(key="inside", horizontal=True, vertical_alignment="center"):
        st.html(el("div.below", el("h2", t("makeup.section"))), width="content")
        toolbar.algorithm_picker()
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        contents.word_lengths(run)
    with right:
        board("growth", growth(run))
    contents.token_table(run)


def _use_everyday() -> None:
    current().look_at("vocabulary", Source("everyday"), {})
