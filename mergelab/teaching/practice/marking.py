"""Marks an answer, given as the values of the form's fields."""

from dataclasses import dataclass
from fractions import Fraction

from mergelab.teaching.practice import mistakes
from mergelab.teaching.practice.mistakes import Mistake
from mergelab.teaching.practice.numbers import read_number
from mergelab.teaching.practice.questions import MergeQuestion, PairQuestion, Question, WordQuestion, cuts_of


@dataclass(frozen=True)
class Mark:
    answer: list[str]
    right: bool
    mistake: Mistake | None = None


@dataclass(frozen=True)
class Unreadable:
    """No answer yet: it is not counted, and the learner is told what is missing."""

    reason: str


def mark(question: Question, answer: list[str]) -> Mark | Unreadable:
    if isinstance(question, PairQuestion):
        return _number(question, "".join(answer).strip())
    if isinstance(question, MergeQuestion):
        return _choice(question, answer)
    return _cuts(question, answer) if question.kind == "segment" else _verdict(question, answer)


def _number(question: PairQuestion, text: str) -> Mark | Unreadable:
    typed, exact = read_number(text), Fraction(question.pair.score)
    if typed is None or (question.kind == "count" and typed.value.denominator > 1):
        return Unreadable(question.kind)
    if typed.value == exact or (question.kind == "score" and typed.means(exact)):
        return Mark([text], True)
    if question.kind == "score" and typed.is_near(exact):
        return Unreadable("rounding")
    return Mark([text], False, mistakes.behind_number(question, typed))


def _choice(question: MergeQuestion, answer: list[str]) -> Mark | Unreadable:
    for index, option in enumerate(question.options):
        if answer == [str(index)]:
            right = option.rank == 1
            return Mark(answer, right, None if right else mistakes.behind_choice(question, option))
    return Unreadable("choice")


def _cuts(question: WordQuestion, answer: list[str]) -> Mark:
    cuts = [gap for gap in range(1, len(question.word.symbols)) if str(gap) in answer]
    right = cuts == cuts_of(question.word)
    return Mark(list(map(str, cuts)), right, None if right else mistakes.behind_cuts(question, cuts))


def _verdict(question: WordQuestion, answer: list[str]) -> Mark | Unreadable:
    if answer not in (["yes"], ["no"]):
        return Unreadable("choice")
    right = (answer == ["yes"]) == bool(question.word.faults)
    return Mark(answer, right, None if right else mistakes.behind_verdict(question))
