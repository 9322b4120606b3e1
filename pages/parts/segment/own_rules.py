"""“Use my own rules”: trace a word through the rules or the vocabulary of an exercise."""

import streamlit as st

from mergelab.i18n import explain, h, t
from mergelab.views.chips import Chips
from mergelab.views.html import action, el
from mergelab.views.segment.exercises import EXAMPLES
from mergelab.views.token_row import token_row
from mergelab.views.trace import trace_scene
from pages.host import notices
from pages.host.mount import board, text_box
from pages.host.player import play
from pages.host.session import bound_param, current
from tokenizer.encoding import exercises
from tokenizer.encoding.model import Tokenizer
from tokenizer.errors import InputError
from tokenizer.settings import CHOICES

MOST_CHARACTERS, MOST_WORDS = 200, 12


def show() -> None:
    view = current()
    kind, marker = _choices()
    written, sample = view.get("rules", EXAMPLES[kind][0]), view.get("sample", EXAMPLES[kind][1])
    left, right = st.columns([3, 2])
    with left:
        text_box("rules", written, t(f"own_rules.box.{kind}"))
    with right:
        text_box("sample", sample, t("own_rules.sample"))
    text = sample[:MOST_CHARACTERS]
    try:
        model = (
            exercises.from_rules(written, text, marker)
            if kind == "rules"
            else exercises.from_vocabulary(written, marker)
        )
    except InputError as error:
        st.html(notices.box("error", explain(error)))
    else:
        _result(model, text)


def _choices() -> tuple[str, str]:
    view = current()
    kind, marker = view.choice("kind", list(EXAMPLES)), view.choice("rules_marker", CHOICES["marker"])
    kinds = {name: t(f"own_rules.kind.{name}") for name in EXAMPLES}
    markers = {
        name: t("own_rules.detect" if name == "auto" else f"settings.marker.{name}")
        for name in CHOICES["marker"]
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = bound_param("kind", kind)
        st.segmented_control(
            t("own_rules.kind.label"), list(kinds), format_func=kinds.__getitem__, required=True, **chosen
        )
        chosen = bound_param("rules_marker", marker)
        label = t("settings.marker.label")
        st.selectbox(
            label, list(markers), format_func=markers.__getitem__, filter_mode=None, width=260, **chosen
        )
    return kind, marker


def _result(model: Tokenizer, text: str) -> None:
    view, chips, encoding = current(), Chips(model.settings), model.encode(text)
    words = encoding.trace[:MOST_WORDS]
    if not words:
        return
    chosen = next((word for word in words if word.word == view.get("word")), words[0])
    buttons = [
        action(
            "button.choice",
            "word",
            index,
            token_row(chips, word.tokens),
            aria_pressed=str(word.word == chosen.word).lower(),
        )
        for index, word in enumerate(words)
    ]
    marker = t(f"settings.marker.{model.settings.word_marker}")
    decoded = el("bdi.decoded", model.decode(encoding.ids))
    summary = el("span.aside", h("own_rules.result", decoded=decoded, marker=marker))
    board(
        "own_result",
        el("div.choices.own-result", buttons, summary),
        {"word": lambda index: view.choose("word", words[int(index)].word)},
    )
    colour = model.settings.algorithm
    play(trace_scene(chosen, model.default_method, model, chips, colour))
