"""The worksheet and its answer key: HTML files that need nothing else, laid out for A4."""

from functools import cache
from pathlib import Path

from mergelab import browser
from mergelab.i18n import h, speaking, t
from mergelab.teaching.practice import solution, statement
from mergelab.teaching.practice.generating import QuestionSet
from mergelab.teaching.practice.questions import MergeQuestion, PairQuestion, Question
from mergelab.views import working
from mergelab.views.chips import Chips
from mergelab.views.html import Child, Html, el, join

LENGTH = 12
STYLES = ("1-base.css", "3-chips.css", "4-player.css", "9-practice.css")


def numbers_around(number: int) -> range:
    """The questions of the sheet that holds this one: 1 to 12, 13 to 24, and so on."""
    first = number - (number - 1) % LENGTH
    return range(first, first + LENGTH)


def document(questions: QuestionSet, numbers: range, language: str, *, key: bool) -> str:
    with speaking(language):
        title = t("practice.print.key" if key else "practice.print.worksheet")
        head = el("head", Html('<meta charset="utf-8">'), el("title", title), el("style", _styles()))
        items = [_item(questions.question(number), number, key) for number in numbers]
        body = el("body.sheet", _header(title, questions, numbers, key), items)
        return f"<!doctype html>\n{el('html', head, body, lang=language)}\n"


def _header(title: str, questions: QuestionSet, numbers: range, key: bool) -> Html:
    level = t(f"practice.level.{questions.level}")
    which = h("practice.print.set", seed=questions.seed, level=level, first=numbers[0], last=numbers[-1])
    name = None if key else el("p.paper-name", t("practice.print.name"), el("span.paper-line"))
    return el(
        "header",
        el("div", el("h1", title), el("p.aside", which)),
        name,
        el("p.paper-rules", h("practice.print.rules")),
    )


def _item(question: Question, number: int, key: bool) -> Html:
    givens = statement.givens(question, solution.subject(question) if key else None)
    work = _solved(question) if key else _blank(question)
    return el(
        f"article.{question.algorithm}",
        el("h2", el("b.paper-number", number), el("span", statement.prompt(question))),
        el("div.paper-columns", el("div", givens), el("div.paper-work", work)),
        statement.conventions(question),
        data_question=number,
    )


def _solved(question: Question) -> Child:
    return [
        el("p.paper-answer", h("practice.print.answer"), " ", solution.answer(question)),
        solution.steps(question),
    ]


def _blank(question: Question) -> Child:
    if isinstance(question, PairQuestion):
        return el("p.paper-blank", h("practice.print.answer"), el("span.paper-line"))
    if isinstance(question, MergeQuestion):
        return _boxes([working.pair(question.log, pair) for pair in question.options])
    spelled = el("p.paper-word", Chips(question.log.settings).row(question.word.symbols))
    if question.kind == "segment":
        return [spelled, el("p.help", h("practice.print.cut"))]
    return [spelled, _boxes([h(f"practice.option.{name}") for name in ("yes", "no")])]


def _boxes(options: list[Html]) -> Html:
    return join(el("p.paper-option", option) for option in options)


@cache
def _styles() -> Html:
    files = [*(browser.FOLDER / name for name in STYLES), Path(__file__).with_name("paper.css")]
    return Html("".join(file.read_text("utf-8") for file in files))
