"""Lessons: where do I start? Python sends one lesson whole, and the browser does the rest."""

from mergelab.teaching.lessons import course, layout
from mergelab.teaching.lessons.models import MODEL
from mergelab.teaching.lessons.screen import Examples
from pages.host import notices, runs
from pages.host.mount import Actions, mount
from pages.host.session import current
from pages.parts.models import loading
from tokenizer.real import RealModel


def render() -> None:
    view = current()
    number = view.number("lesson", 1, len(course.LESSONS), least=1)
    with notices.area():
        screens = course.LESSONS[number - 1](Examples(runs.train, _model))
    data = {
        "lesson": number,
        "lessons": len(course.LESSONS),
        "start": view.number("screen", 1, course.length(number), least=1),
        "named": any(view.given(name) for name in ("lesson", "screen")),
        "screens": layout.screens_data(number, screens, live=True),
    }
    actions: Actions = {
        "open": _open,
        "download": lambda _: loading.ask([MODEL]),
        "finish": lambda _: view.go(0, "practice"),
    }
    mount("lessons", "lessons", data, actions)


def _open(number: str) -> None:
    current().set("lesson", number)
    current().set("screen", None)


def _model(name: str) -> RealModel | None:
    found = loading.fetch([name]).shown
    if error := loading.requests().failed.get(name):
        current().notices.append(error)
    return found[0].model if found else None
