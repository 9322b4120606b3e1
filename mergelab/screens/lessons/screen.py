"""Lessons: where do I start? Python sends one lesson whole, and the browser does the rest."""

from mergelab.controls import Scripted
from mergelab.screens.lineup import models
from mergelab.screens.screen import Notice, Parts, Screen
from mergelab.state import address, changes
from mergelab.state.state import State
from mergelab.teaching.lessons import course, layout
from mergelab.teaching.lessons.models import MODELS
from mergelab.teaching.lessons.screen import Examples
from mergelab.views import notices
from mergelab.work import Work
from tokenizer.errors import InputError
from tokenizer.real import RealModel

LESSONS = range(1, len(course.LESSONS) + 1)


def draw(state: State, work: Work) -> Parts:
    failures: list[InputError] = []

    def model(name: str) -> RealModel | None:
        found = models.open_models(state, work, [name])
        failures.extend(found.failed.values())
        return found.models[name].value if found.models else None

    number = state.number("lesson", 1)
    screens = work.made_ahead.get(f"lesson {number} {state.language}") or layout.screens_data(
        number, course.LESSONS[number - 1](Examples(work, model)), live=True, can_download=not work.in_browser
    )
    yield from (Notice(notices.error(failure)) for failure in failures)
    data = {
        "lesson": number,
        "lessons": len(LESSONS),
        "start": state.number("screen", 1),
        "screens": screens,
    }
    yield Scripted("lessons", data)


def _open(state: State, number: object, _: object) -> State:
    address.check("lesson", str(number), LESSONS)
    return changes.set_params(state, lesson=number, screen=None)


def _arrive(state: State) -> State:
    try:
        address.check(
            "screen", state.get("screen", "1"), range(1, course.length(state.number("lesson", 1)) + 1)
        )
    except InputError as error:
        return changes.notify(changes.set_params(state, screen=None), error)
    return state


SCREEN = Screen(
    "lessons",
    draw,
    parameters={"lesson": LESSONS, "screen": address.FROM_ONE},
    actions={
        "lesson": _open,
        "download": lambda state, *_: models.request(state, MODELS),
        "finish": lambda state, *_: changes.turn_to(state, "practice"),
    },
    arrive=_arrive,
)
