"""“Use my own rules”: trace a word through the rules or the vocabulary of an exercise."""

import streamlit as st

from mergelab.i18n import explain, h, t
from mergelab.views.chips import Chips
from mergelab.views.html import el
from mergelab.views.segment.exercises import EXAMPLES, order_note, result, rules_read, vocabulary_read
from mergelab.views.trace import trace_scene
from pages.host import notices
from pages.host.mount import board, text_box
from pages.host.player import play
from pages.host.session import bound, bound_param, current
from tokenizer.encoding import exercises
from tokenizer.errors import InputError
from tokenizer.settings import CHOICES

MOST_CHARACTERS = 2000


def show() -> None:
    view = current()
    kind, marker = view.choice("kind", list(EXAMPLES)), view.choice("rules_marker", CHOICES["marker"])
    if kind == "vocabulary" and view.given("vocabulary") is None:  # a link may give it as `rules`
        view.set("vocabulary", view.given("rules"))
        view.set("rules", None)
    written, sample = view.get(kind, EXAMPLES[kind][0]), view.get("sample", EXAMPLES[kind][1])
    with st.container(key="unpresented_exercise", gap="xsmall"):
        _choices(kind, marker)
        left, right = st.columns([3, 2])
        with left:
            _box(kind, written, t(f"own_rules.box.{kind}"))
        with right:
            _box("sample", sample, t("own_rules.sample"))
    if len(sample) > MOST_CHARACTERS:
        st.html(notices.box("error", h("own_rules.too_long", n=len(sample), most=MOST_CHARACTERS)))
        return
    try:
        _result(kind, written, sample, marker)
    except InputError as error:
        st.html(notices.box("error", explain(error)))


def _box(name: str, value: str, label: str) -> None:
    with st.container(gap="xxsmall"):
        st.html(el("p.help", label, aria_hidden="true"))
        text_box(name, value, label, rows=1)


def _choices(kind: str, marker: str) -> None:
    kinds = {name: t(f"own_rules.kind.{name}") for name in EXAMPLES}
    markers = {
        name: t("own_rules.detect" if name == "auto" else f"settings.marker.{name}")
        for name in CHOICES["marker"]
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = bound("segment_kind", kind, _choose_kind)
        st.segmented_control(
            t("own_rules.kind.label"), list(kinds), format_func=kinds.__getitem__, required=True, **chosen
        )
        chosen = bound_param("rules_marker", marker)
        label = t("settings.marker.label")
        st.selectbox(
            label, list(markers), format_func=markers.__getitem__, filter_mode=None, width=260, **chosen
        )


def _choose_kind(kind: str) -> None:
    """The vocabulary is spelled out from here on, so that typed rules are never taken for it."""
    view = current()
    view.set("kind", kind)
    view.set("vocabulary", view.get("vocabulary", EXAMPLES["vocabulary"][0]))


def _result(kind: str, written: str, text: str, marker: str) -> None:
    view = current()
    exercise = exercises.work_out(written, text, marker) if kind == "rules" else None
    model = exercise.model if exercise else exercises.from_vocabulary(written, marker)
    encoding = model.encode(text)
    words = encoding.trace
    chosen = next((word for word in words if word.word == view.get("word")), words[0] if words else None)
    read = [rules_read(exercise), order_note(exercise)] if exercise else vocabulary_read(model)
    board(
        "own_result",
        el("div.sheet", read, result(model, encoding, chosen.word, exercise) if chosen else None),
        {"word": lambda index: view.choose("word", words[int(index)].word)},
    )
    if chosen:
        play(
            trace_scene(chosen, model.default_method, model, Chips(model.settings), model.settings.algorithm)
        )
