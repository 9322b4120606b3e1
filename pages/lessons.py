"""Lessons: where do I start?"""

import streamlit as st

from mergelab.i18n import t
from mergelab.teaching.lessons import course, layout
from mergelab.teaching.lessons.screen import Examples, Screen
from mergelab.views.html import el
from mergelab.views.scenes import Scene
from pages.host import notices, runs
from pages.host.mount import Actions, board
from pages.host.player import play
from pages.host.session import current
from pages.host.view import Start


def render() -> None:
    view = current()
    number = view.number("lesson", 1, len(course.LESSONS), least=1)
    board("lesson_list", layout.contents(number), {"open": _open})
    with notices.area():
        screens = course.LESSONS[number - 1](Examples(runs.train))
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
        _figure(screen, key in answers, key)


def _open(where: str) -> None:
    number, _, place = where.partition(" ")
    current().set("lesson", number)
    current().set("screen", place)


def _figure(screen: Screen, answered: bool, key: str) -> None:
    if not answered:
        st.html(el("div.sheet", screen.given))
        return
    if isinstance(screen.figure, Scene):
        play(screen.figure, start=Start(screen.step, key))
    else:
        board("lesson_figure", screen.figure)
    board("lesson_link", el("a.open-full", t("lesson.open"), " ↗", href=screen.link, target="_blank"))
