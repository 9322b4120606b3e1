"""The toolbar: which questions are asked, and their printouts."""

import secrets
from collections.abc import Iterable
from functools import partial

import streamlit as st

from mergelab.i18n import h, t
from mergelab.teaching.practice import worksheet
from mergelab.teaching.practice.families import FAMILIES
from mergelab.teaching.practice.generating import MIXED, QuestionSet
from mergelab.teaching.practice.material import LEVELS, Generated, Supply, take_stock
from mergelab.teaching.practice.questions import KINDS
from mergelab.views.html import el
from pages.host import runs, settings_menu, toolbar
from pages.host.jobs import Task
from pages.host.session import bound_param, current

CURRENT = "current"
MOST_SEED = 999_999_999


def seed() -> int:
    """It goes into the address at once, so that the first link copied already fixes the questions."""
    view = current()
    number = view.number("seed", _fresh_seed(), MOST_SEED)
    view.set("seed", number)
    return number


def choices() -> tuple[str, str, str]:
    """The source, the level and the kind."""
    view = current()
    sources, kinds = (*FAMILIES, CURRENT), (MIXED, *KINDS)
    source = view.choice("source", sources, CURRENT if view.picked else None)
    view.set("source", source)
    level, kind = view.choice("level", list(LEVELS)), view.choice("kind", kinds)
    _buttons("source", sources, source)
    _buttons("level", LEVELS, level)
    names = _names("kind", kinds)
    st.selectbox(
        t("practice.kind.label"),
        kinds,
        format_func=names.__getitem__,
        label_visibility="collapsed",
        filter_mode=None,
        width=230,
        **bound_param("kind", kind),
    )
    st.button(t("practice.new_set"), on_click=_new_set)
    return source, level, kind


def corpus_row() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        toolbar.corpus_picker()
        settings_menu.menu()


def supply(source: str) -> tuple[str, Supply]:
    """The words to ask about, and a key that changes whenever they do."""
    if source != CURRENT:
        return source, Generated(source)
    bpe, wordpiece = (
        current().recipe(algorithm=name, merges=1, vocab_size=None, min_gain=0.0, force=())
        for name in ("bpe", "wordpiece")
    )
    task = Task(f"practice {bpe.key} {wordpiece.key}", take_stock, (bpe, wordpiece), bpe.source.light)
    return task.key, runs.wait([task], "progress.reading")[0]


def print_menu(questions: QuestionSet, number: int) -> None:
    numbers, language = worksheet.numbers_around(number), current().language
    with st.popover(t("practice.print.title")), st.container(width=300, gap="xsmall"):
        for name in ("worksheet", "key"):
            st.download_button(
                t(f"practice.print.get_{name}"),
                partial(worksheet.document, questions, numbers, language, key=name == "key"),
                f"mergelab-{name}-{questions.seed}-{numbers[0]}-{language}.html",
                "text/html",
                on_click="ignore",
                width="stretch",
            )
        st.html(
            el("p.help", h("practice.print.help", first=numbers[0], last=numbers[-1], seed=questions.seed))
        )


def _buttons(name: str, values: Iterable[str], value: str) -> None:
    names = _names(name, values)
    st.segmented_control(
        t(f"practice.{name}.label"),
        list(names),
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bound_param(name, value),
    )


def _names(name: str, values: Iterable[str]) -> dict[str, str]:
    return {value: t(f"practice.{name}.{value}") for value in values}


def _new_set() -> None:
    current().set("seed", _fresh_seed())
    current().set("question", None)


def _fresh_seed() -> int:
    return 100_000 + secrets.randbelow(900_000)
