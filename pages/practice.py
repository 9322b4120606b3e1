"""Practice: can I do it myself?"""

from functools import partial
from hashlib import sha256

import streamlit as st

from mergelab.teaching.practice import screen
from mergelab.teaching.practice.generating import QuestionSet
from mergelab.teaching.practice.questions import fingerprint
from mergelab.teaching.practice.scorecard import Scorecard
from pages.host import notices, toolbar
from pages.host.session import current
from pages.parts.practice import controls, form

MOST_QUESTIONS = 999_999_999


def render() -> None:
    view = current()
    (seed, edition), number = controls.seed_and_edition(), view.number("question", 1, MOST_QUESTIONS, least=1)
    with toolbar.row():
        source, level, kind = controls.choices()
        tail = st.container(key="practice_print", width="content")
    with notices.area():
        supply = controls.supply(source)
    questions = QuestionSet(supply, seed, level, kind, edition)
    question = questions.question(number)
    with tail:
        controls.print_menu(questions, number)

    card: Scorecard = st.session_state.setdefault("scorecard", Scorecard())
    key = sha256(f"{seed} {number} {fingerprint(question)}".encode()).hexdigest()[:12]
    outcome = card.outcome(key, question)
    form.show(
        screen.layout(question, number, outcome, card),
        card,
        question=key,
        announcement=screen.announcement(question, number, outcome),
        answered=partial(card.answer, key, question),
        actions={"go": partial(view.set, "question"), "new": lambda _: controls.new_set()},
    )
