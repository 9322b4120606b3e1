"""The toolbar: which questions are asked, and their printouts."""

import secrets
from collections.abc import Iterable
from functools import partial

import streamlit as st

from mergelab.i18n import h, t
from mergelab.teaching.practice import worksheet
from mergelab.teaching.practice.families import FAMILIES
from mergelab.teaching.practice.generating import EDITIONS, MIXED, NEWEST, QuestionSet
from mergelab.teaching.practice.material import LEVELS, Generated, WordSource, read_words
from mergelab.teaching.practice.questions import KINDS
from mergelab.views.html import el, join
from pages.host import runs, settings_menu, toolbar
from pages.host.jobs import Task
from pages.host.session import bound, current

CURRENT = "current"
MOST_SEED = 999_999_999


def seed_and_edition() -> tuple[int, int]:
    """They go into the address at once, so that the first link copied already fixes the questions."""
    view = current()
    is_old_link = view.given("seed") is not None and view.get("kind", MIXED) in (MIXED, *EDITIONS[1])
    edition = view.number("edition", 1 if is_old_link else NEWEST, NEWEST, least=1)
    if view.get("kind") in set(KINDS) - set(EDITIONS[edition]):
        edition = NEWEST
    seed = view.number("seed", _fresh_seed(), MOST_SEED)
    view.set("seed", seed)
    view.set("edition", edition if edition > 1 else None)
    return seed, edition


def new_set() -> None:
    view = current()
    view.set("seed", _fresh_seed())
    view.set("edition", NEWEST)
    view.set("question", None)


def choices() -> tuple[str, str, str]:
    """The source, the level and the kind. On a phone the last two are behind one button."""
    view = current()
    source = view.choice("source", (*FAMILIES, CURRENT), CURRENT if view.picked else None)
    view.set("source", source)
    kinds = (MIXED, *KINDS)
    level, kind = view.choice("level", list(LEVELS)), view.choice("kind", kinds)
    _source_picker(source)
    _list("wide", "level", LEVELS, level, width=115)
    _list("wide", "kind", kinds, kind, width=215)
    with st.container(key="practice_choices", width="content"), st.popover(t("practice.questions")):
        _list("menu", "level", LEVELS, level, width=260)
        _list("menu", "kind", kinds, kind, width=260)
    if source == CURRENT:
        settings_menu.menu()
    return source, level, kind


def _source_picker(source: str) -> None:
    """The words made for practice, and then every corpus."""
    view, made = current(), {f"{name} words": name for name in FAMILIES}
    names = {option: t(f"practice.source.{name}") for option, name in made.items()} | toolbar.corpus_names()

    def pick(option: str) -> None:
        view.set("source", made.get(option, CURRENT))
        if option not in made:
            toolbar.pick_corpus(option)

    chosen = bound("corpus_practice", view.source.name if source == CURRENT else f"{source} words", pick)
    toolbar.corpus_list(t("practice.source.label"), names, 250, chosen)


def supply(source: str) -> WordSource:
    if source != CURRENT:
        return Generated(source)
    bpe, wordpiece = (
        current().recipe(algorithm=name, merges=1, vocab_size=None, min_gain=0.0, force=())
        for name in ("bpe", "wordpiece")
    )
    task = Task(f"practice {bpe.key} {wordpiece.key}", read_words, (bpe, wordpiece), bpe.source.light)
    return runs.wait([task], "progress.reading")[0]


def print_menu(questions: QuestionSet, number: int) -> None:
    menu = st.popover(t("practice.print.title"), icon=":material/print:", key="print_menu", on_change="rerun")
    if not menu.open:  # a file's name takes all of its questions
        return
    numbers, language = worksheet.numbers_around(number), current().language
    with menu, st.container(width=300, gap="xsmall"):
        for name in ("worksheet", "key"):
            st.download_button(
                t(f"practice.print.get_{name}"),
                partial(worksheet.document, questions, numbers, language, key=name == "key"),
                worksheet.file_name(questions, numbers, language, key=name == "key"),
                "text/html",
                on_click="ignore",
                width="stretch",
            )
        facts = {"first": numbers[0], "last": numbers[-1], "code": worksheet.code(questions, numbers)}
        notes = [h("practice.print.help", **facts), worksheet.left_out(questions, numbers)]
        st.html(el("p.help", join(notes, " ")))


def _list(place: str, name: str, values: Iterable[str], value: str, width: int) -> None:
    names = {each: t(f"practice.{name}.{each}") for each in values}
    st.selectbox(
        t(f"practice.{name}.label"),
        list(names),
        format_func=names.__getitem__,
        label_visibility="visible" if place == "menu" else "collapsed",
        filter_mode=None,
        width=width,
        **bound(f"{place}_{name}", value, partial(current().set, name)),
    )


def _fresh_seed() -> int:
    """From too many to try them all against a printed sheet."""
    return 100_000_000 + secrets.randbelow(900_000_000)
