"""Links that were handed out keep their questions. `released.json` was recorded from commit 27cf93b."""

import json
from pathlib import Path

import pytest

from mergelab.teaching.practice import worksheet
from mergelab.teaching.practice.generating import NEWEST, QuestionSet
from mergelab.teaching.practice.material import Generated
from pages.host import address
from pages.host.view import View
from pages.parts.practice import controls

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


@pytest.fixture
def opened(monkeypatch):
    """The questions of a link, read as the page reads it."""
    monkeypatch.setattr(
        controls.runs, "wait", lambda tasks, _: [tasks[0].function(*tasks[0].arguments, None)]
    )

    def open_link(query):
        view = View(page="practice")
        monkeypatch.setattr(controls, "current", lambda: view)
        address.read(query, view)
        seed, edition = controls.seed_and_edition()
        supply = controls.supply(view.get("source", "current"))
        assert not view.notices
        return view, QuestionSet(supply, seed, view.get("level", "easy"), view.get("kind", "mixed"), edition)

    return open_link


def described(question):
    log = question.log
    words = " ".join(f"{word}:{count}" for word, count in zip(log.words, log.counts.tolist(), strict=True))
    pairs = [question.pair] if hasattr(question, "pair") else getattr(question, "options", [])
    about = " ".join(f"{pair.left}+{pair.right}={pair.score}" for pair in pairs)
    about = about or f"{question.word.word}={'|'.join(token.text for token in question.word.tokens)}"
    run = f"{question.algorithm} {log.settings.word_marker} step {question.step}"
    return f"{question.kind}; {run}; {words}; {about}"


@pytest.mark.parametrize("link", RELEASED, ids=lambda link: link[-50:])
def test_a_released_link_keeps_its_questions(opened, link):
    view, questions = opened(link)
    assert {number: described(questions.question(int(number))) for number in RELEASED[link]} == RELEASED[link]
    assert "edition" not in address.write(view)[0]


@pytest.mark.parametrize("link", ["source=english", "source=english&seed=3&kind=path", "seed=3&edition=2"])
def test_a_new_link_names_its_edition(opened, link):
    view, questions = opened(link)
    query = address.write(view)[0]
    again = opened(query)[1]
    assert (questions.edition, again.edition, again.seed) == (NEWEST, NEWEST, questions.seed)
    assert f"edition={NEWEST}" in query


def test_new_questions_leave_the_first_edition(opened):
    opened("source=english&seed=3&question=4")
    controls.new_set()
    assert controls.seed_and_edition()[1] == NEWEST


def test_the_second_edition_keeps_its_questions_too():
    sets = [QuestionSet(Generated(name), 3, level, edition=2) for name, level in SECOND]
    assert [worksheet.code(each, range(1, 13)) for each in sets] == list(SECOND.values())


SECOND = {
    ("english", "easy"): "57PD-YK26",
    ("korean", "medium"): "S3ZE-9TU2",
    ("english", "hard"): "5HEE-HDH3",
}
