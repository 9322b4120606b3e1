"""Lessons: where do I start?"""

import streamlit as st

from mergelab.teaching.lessons import course, layout
from pages.host import notices
from pages.host.mount import Actions, board
from pages.host.view import current


def render() -> None:
    view = current()
    number = view.number("lesson", 1, len(course.LESSONS), least=1)
    board("lesson_list", layout.contents(number), {"open": _open})
    with notices.area():
        screens = course.LESSONS[number - 1]()
    place = view.number("screen", 1, len(screens), least=1)
    screen, key = screens[place - 1], f"{number} {place}"

    answers: dict[str, int] = st.session_state.setdefault("lesson_answers", {})
    actions: Actions = {
        "open": _open,
        "answer": lambda option: answers.setdefault(key, int(option)),
        "practice": lambda _: view.go(0, "practice"),
    }
    left, right = st.columns([5, 8], gap="medium")
    with left:
        board("lesson", layout.question(number, place, screen, answers.get(key)), actions)
    with right.container(gap="xsmall"):
        layout.figure(screen, key in answers, key)


def _open(where: str) -> None:
    number, _, place = where.partition(" ")
    current().set("lesson", number)
    current().set("screen", place)
