"""A lesson on the page: the list of lessons, the question with its options, and the figure."""

from typing import Any

from mergelab.i18n import fill, h, language, t
from mergelab.teaching.lessons import course
from mergelab.teaching.lessons.screen import Screen
from mergelab.views.html import Html, action, el


def contents(number: int) -> Html:
    buttons = [
        action(
            "button.choice",
            "open",
            f"{each} 1",
            el("b", each),
            " ",
            course.text(each, language())["short"],
            aria_pressed=str(each == number).lower(),
        )
        for each in range(1, len(course.LESSONS) + 1)
    ]
    return el("nav.choices", buttons, aria_label=t("page.lessons"))


def question(number: int, place: int, screen: Screen, answer: int | None) -> Html:
    lesson = course.text(number, language())
    words, places = lesson["screen"][place - 1], len(lesson["screen"])
    options = [_option(index, screen, words, answer) for index in range(len(screen.options))]
    return el(
        "article.lesson",
        el("p.help", h("lesson.place", number=number, place=place, n=places)),
        el("h2", lesson["title"]),
        [el("p", fill(paragraph, screen.facts)) for paragraph in words["text"].split("\n\n")],
        el("p.question", fill(words["question"], screen.facts)),
        el("div.choices.answers", options),
        el("p.help", h("lesson.predict")) if answer is None else _reveal(screen, words, answer),
        _moves(number, place, places, answered=answer is not None),
        el("p.help", lesson["credit"]) if "credit" in lesson and place == places else None,
    )


def _option(index: int, screen: Screen, words: dict[str, Any], answer: int | None) -> Html:
    option, right = screen.options[index]
    label = option if isinstance(option, Html) else fill(words["options"][option], screen.facts)
    state = "" if answer is None else "right" if right else "wrong" if index == answer else "passed"
    sign = el("span.sign", {"right": "✓ ", "wrong": "✕ "}[state]) if state in ("right", "wrong") else None
    pressed = str(index == answer).lower()
    return action(
        f"button.choice.{state}",
        "answer",
        index,
        sign,
        label,
        aria_pressed=pressed,
        aria_disabled=str(answer is not None).lower(),
    )


def _reveal(screen: Screen, words: dict[str, Any], answer: int) -> Html:
    right = screen.options[answer][1]
    verdict = el("b", t("lesson.right" if right else "lesson.wrong"))
    return el(
        f"div.notice.{'success' if right else 'warning'}",
        verdict,
        " ",
        fill(words["reveal"], screen.facts),
        role="alert",
    )


def _moves(number: int, place: int, places: int, *, answered: bool) -> Html:
    style = "button.button.primary" if answered else "button.button"
    if place < places:
        onward = action(
            style,
            "open",
            f"{number} {place + 1}",
            t("lesson.next" if answered else "lesson.skip"),
            data_key="onward",
        )
    elif number < len(course.LESSONS):
        onward = action(style, "open", f"{number + 1} 1", t("lesson.next_lesson"), data_key="onward")
    else:
        onward = action(style, "practice", "", t("lesson.practice"))
    back = (
        action("button.button", "open", f"{number} {place - 1}", t("player.back"), data_key="back")
        if place > 1
        else None
    )
    return el("div.choices", back, onward)
