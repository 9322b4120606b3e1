"""Practice: can I do it myself?"""

from functools import partial

import streamlit as st

from mergelab.teaching.practice import screen
from mergelab.teaching.practice.generating import QuestionSet
from mergelab.teaching.practice.scorecard import Scorecard
from pages.host import notices, toolbar
from pages.host.session import current
from pages.parts.practice import controls, form

MOST_QUESTIONS = 999_999_999


def render() -> None:
    view = current()
    seed, number = controls.seed(), view.number("question", 1, MOST_QUESTIONS, least=1)
    with toolbar.row():
        source, level, kind = controls.choices()
        st.space("stretch")
        tail = st.container(width="content")
    with notices.area():
        if source == controls.CURRENT:
            controls.corpus_row()
        words_key, supply = controls.supply(source)
    questions = QuestionSet(supply, seed, level, kind)
    question = questions.question(number)
    with tail:
        controls.print_menu(questions, number)

    card: Scorecard = st.session_state.setdefault("scorecard", Scorecard())
    key = f"{words_key} {seed} {level} {question.kind} {number}"
    outcome = card.outcome(key)
    form.show(
        screen.layout(question, number, outcome, card),
        question=key,
        announcement=screen.announcement(question, number, outcome),
        answered=partial(card.answer, key, question),
        actions={"go": partial(view.set, "question"), "clear": lambda _: card.clear()},
    )
