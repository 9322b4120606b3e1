"""The row of controls that chooses what is trained, and the line that says how the corpus was read."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mergelab.i18n import h, t
from mergelab.recipes import CUSTOM, Source
from mergelab.run import AnyRun
from mergelab.views.headline import headline
from mergelab.views.html import Html, action, el, join
from pages.host import own_notes, own_text
from pages.host.mount import board
from pages.host.session import ask_for, bound, current
from tokenizer.corpora import BUILT_IN

LINES_NAMED = 5
NEW_TEXT = "(new)"


def row(topic: str | None = None) -> DeltaGenerator:
    """The page's headline and line of purpose, and beside them the place for its tools."""
    topic = topic or current().page
    with st.container(key="top", horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(key="headline"):
            st.html(headline(topic))
        return st.container(
            key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        )


def corpus_picker(width: int = 270) -> None:
    view, names = current(), corpus_names()
    corpus_list(t("corpus.label"), names, width, bound("corpus", view.source.name, pick_corpus))


def corpus_list(label: str, names: Mapping[str, str], width: int, binding: Mapping[str, Any]) -> None:
    """The one look of a list of corpora, whatever a page offers in it. `binding` comes from `bound`."""
    st.selectbox(
        label,
        list(names),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        icon=":material/description:",
        filter_mode=None,
        width=width,
        **binding,
    )


def corpus_names() -> dict[str, str]:
    names = {name: t(f"corpus.{name}") for name in [*BUILT_IN, *([CUSTOM] if current().own else [])]}
    return names | {NEW_TEXT: t("own.open") + "…"}


def pick_corpus(name: str) -> None:
    view = current()
    if name == NEW_TEXT:
        ask_for(own_text.dialog)
    else:
        view.pick(view.own if view.own and name == CUSTOM else Source(name))


def algorithm_picker() -> None:
    """Buttons, and in their place on a phone a list."""
    view, names, label = current(), algorithm_names(), t("settings.algorithm.label")

    def chosen(widget: str) -> dict[str, Any]:
        shared = {"format_func": names.__getitem__, "label_visibility": "collapsed"}
        return shared | bound(widget, view.algorithm, lambda name: view.change(algorithm=name))

    st.segmented_control(label, list(names), required=True, **chosen("wide_algorithm"))
    st.selectbox(label, list(names), filter_mode=None, width=130, **chosen("narrow_algorithm"))


def switch(name: str, labels: Mapping[str, str], title: str, *, optional: bool = False) -> str:
    """A row of buttons for one of the page's parameters. An optional one starts with none chosen."""
    view = current()
    chosen = view.choice(name, ["", *labels] if optional else list(labels))
    st.segmented_control(
        title,
        list(labels),
        format_func=labels.__getitem__,
        required=not optional,
        label_visibility="collapsed",
        wrap=True,
        **bound(f"{view.page}_{name}", chosen or None, lambda value: view.choose(name, value)),
    )
    return chosen


def page_turner(number: int, pages: int) -> list[Html]:
    """Buttons whose action `part` gives the number of the page to turn to."""
    moves = {"first": 1, "back": max(1, number - 1), "next": min(pages, number + 1), "last": pages}
    return [
        action("button.choice", "part", to, t(f"turn.{name}"), data_key=name, disabled=to == number)
        for name, to in moves.items()
    ]


def algorithm_names() -> dict[str, str]:
    return {name: t(f"algorithm.{name}") for name in current().algorithms}


def provenance(run: AnyRun) -> None:
    """Where the corpus came from or how it was read, with the other reading on offer."""
    view, source, reading = current(), run.recipe.source, run.reading
    sizes = {"distinct": len(run.log.words), "running": run.log.counts.sum()}
    if source.name != CUSTOM:
        if not source.light or run.passage:
            credit = source.name if source.name in ("korean", "everyday", "paragraph") else "wordfreq"
            st.html(el("p.provenance", h(f"corpus.credit.{credit}", **sizes)))
        return
    other = "counts" if reading.form == "text" else "text"
    lines = ", ".join(map(str, reading.skipped_lines[:LINES_NAMED])) + "…" * (
        len(reading.skipped_lines) > LINES_NAMED
    )
    parts = [
        h(f"own.read.{'saved' if reading.prepared else reading.form}", **sizes),
        own_notes.encoding_picker(reading.encoding) if reading.encoding else None,
        h("own.read.skipped", lines=lines, n=len(reading.skipped_lines)) if lines else None,
        None if reading.prepared else action("button.link", "read_as", other, t(f"own.read_as.{other}")),
    ]
    board(
        "provenance",
        el("p.provenance", join(parts, " ")),
        {"read_as": lambda _: view.pick(replace(source, read_as=other)), **own_notes.encoding_actions(view)},
    )
