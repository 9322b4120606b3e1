"""The page's layout: the question, the form that answers it, the feedback and the score."""

from mergelab.i18n import h, t
from mergelab.teaching.practice import solution, statement
from mergelab.teaching.practice.marking import Mark, Unreadable
from mergelab.teaching.practice.numbers import MOST_CHARACTERS
from mergelab.teaching.practice.questions import (
    KINDS,
    MergeQuestion,
    PairQuestion,
    Question,
    WordQuestion,
    pieces_of,
)
from mergelab.teaching.practice.scorecard import Scorecard
from mergelab.views import working
from mergelab.views.chips import Chips, label
from mergelab.views.html import Child, Html, action, el, join, panel

RECENT = 10


def layout(question: Question, number: int, outcome: Mark | Unreadable | None, card: Scorecard) -> Html:
    title = el("span.practice-title", h("practice.number", n=number))
    asked = el("div.sentence", title, el("p", statement.prompt(question), id="practice-prompt"))
    outlined = solution.subject(question) if isinstance(outcome, Mark) else None
    givens = el("section.panel", statement.givens(question, outlined))
    if isinstance(outcome, Mark):
        work = _feedback(question, number, outcome)
    else:
        work = _form(question, number, outcome)
    return el(
        f"div.practice.{question.algorithm}",
        asked,
        statement.conventions(question),
        el("div.practice-panels", givens, work, _score(card)),
        data_testid="practice",
        data_question=number,
        data_kind=question.kind,
    )


def announcement(question: Question, number: int, outcome: Mark | Unreadable | None) -> str:
    """What a screen reader says when the screen changes."""
    if isinstance(outcome, Unreadable):
        return h(f"practice.unreadable.{outcome.reason}").striptags()
    if outcome is None:
        return join([h("practice.number", n=number), statement.prompt(question)], ". ").striptags()
    said = join([_verdict(question, outcome), _advice(question, outcome)], " ")
    return Html(str(said).replace("<span", " <span")).striptags()  # or neighbouring chips run together


def _form(question: Question, number: int, problem: Unreadable | None) -> Html:
    message = el("div.notice.warning", h(f"practice.unreadable.{problem.reason}")) if problem else None
    check = el("button.button.practice-main", t("practice.check"), type="submit")
    skip = action("button.button", "go", number + 1, t("practice.skip"))
    form = el(
        "form.practice-form",
        el("fieldset", _fields(question), aria_labelledby="practice-prompt"),
        el("p.help", h(f"practice.hint.{question.kind}")),
        message,
        _buttons(number, check, skip),
        autocomplete="off",
    )
    return panel("practice-work", el("b", t("practice.your_answer")), form)


def _buttons(number: int, *buttons: Html) -> Html:
    back = action("button.link", "go", number - 1, t("practice.back")) if number > 1 else None
    return el("div.practice-buttons", buttons, back)


def _fields(question: Question) -> Child:
    if isinstance(question, PairQuestion):
        return el(
            "input.field",
            type="text",
            name="answer",
            maxlength=MOST_CHARACTERS,
            spellcheck="false",
            inputmode="numeric" if question.kind == "count" else None,
            aria_label=t("practice.your_answer"),
        )
    if isinstance(question, MergeQuestion):
        return _options(
            {str(index): working.pair(question.log, pair) for index, pair in enumerate(question.options)}
        )
    if question.kind == "segment":
        return _cutter(question)
    spelled = el("p.practice-word", Chips(question.log.settings).row(question.word.symbols))
    return [spelled, _options({name: h(f"practice.option.{name}") for name in ("yes", "no")})]


def _options(options: dict[str, Html]) -> Html:
    labels = [
        el("label", el("input", type="radio", name="answer", value=value), el("span", text))
        for value, text in options.items()
    ]
    return el("div.practice-options", labels)


def _cutter(question: WordQuestion) -> Html:
    """The word as one strip, with a check box in each gap."""
    symbols, chips = question.word.symbols, Chips(question.log.settings)
    strip = [chips(symbols[0])]
    for gap in range(1, len(symbols)):
        name = t("practice.cut", left=label(symbols[gap - 1]), right=label(symbols[gap]))
        strip += [
            el("input", type="checkbox", name="answer", value=gap, aria_label=name),
            chips(symbols[gap]),
        ]
    return el("div.practice-cutter", strip, style=f"--symbols:{len(symbols)}")


def _feedback(question: Question, number: int, marked: Mark) -> Html:
    chosen = question.options[int(marked.answer[0])] if isinstance(question, MergeQuestion) else None
    advice = _advice(question, marked)
    verdict = el(
        f"div.notice.practice-verdict.{'success' if marked.right else 'error'}",
        el(
            "p",
            el("span.practice-sign", "✓" if marked.right else "✗", aria_hidden="true"),
            _verdict(question, marked),
        ),
        el("p.practice-advice", advice) if advice else None,
        data_right=str(marked.right).lower(),
    )
    onward = action("button.button.practice-main", "go", number + 1, t("practice.next"))
    body = [verdict, el("h3", el("b", t("practice.working.title"))), solution.steps(question, chosen)]
    heading = join([el("b", t("practice.your_answer")), el("span.practice-said", _said(question, marked))])
    return panel("practice-work", heading, body, _buttons(number, onward))


def _verdict(question: Question, marked: Mark) -> Html:
    return h("practice.right" if marked.right else "practice.wrong", answer=solution.answer(question))


def _advice(question: Question, marked: Mark) -> Html | None:
    return solution.advice(question, marked.mistake) if marked.mistake else None


def _said(question: Question, marked: Mark) -> Child:
    if isinstance(question, PairQuestion):
        return marked.answer
    if isinstance(question, MergeQuestion):
        return working.pair(question.log, question.options[int(marked.answer[0])])
    if question.kind == "segment":
        return Chips(question.log.settings).row(pieces_of(question.word, list(map(int, marked.answer))))
    return t(f"practice.{marked.answer[0]}")


def _score(card: Scorecard) -> Html:
    results = card.results()
    total = h("practice.score.total", right=sum(results), n=len(results)) if results else None
    heading = el("span.spread", el("b", t("practice.score.title")), el("span", total, data_testid="total"))
    rows = [_score_row(kind, card.results(kind)) for kind in KINDS]
    clear = action("button.link", "clear", "", t("practice.score.clear")) if results else None
    return panel("practice-score", heading, el("ul", rows), clear)


def _score_row(kind: str, results: list[bool]) -> Html:
    signs = [el("span.right", "✓") if right else el("span.wrong", "✗") for right in results[-RECENT:]]
    tally = el("b", f"{sum(results)} / {len(results)}") if results else el("span.aside", "–")
    recent = el("span.practice-recent", signs, aria_hidden="true")
    return el("li", el("span", t(f"practice.kind.{kind}")), tally, recent, data_score=kind)
