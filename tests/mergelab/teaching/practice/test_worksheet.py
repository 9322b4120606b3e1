import re

import pytest

from mergelab.i18n import LANGUAGES, catalogue, speaking, t
from mergelab.teaching.practice import screen, solution, statement, worksheet
from mergelab.teaching.practice.generating import QuestionSet
from mergelab.teaching.practice.material import Generated
from mergelab.teaching.practice.scorecard import Scorecard

QUESTIONS = QuestionSet(Generated("english"), 7, "medium")


def test_a_sheet_holds_the_question_on_screen():
    assert [worksheet.numbers_around(number)[0] for number in (1, 12, 13)] == [1, 1, 13]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sheet_asks_what_the_screen_asks_and_only_the_key_answers(language):
    numbers = worksheet.numbers_around(1)
    sheet, key = (worksheet.document(QUESTIONS, numbers, language, key=key) for key in (False, True))
    with speaking(language):
        for number in numbers:
            question = QUESTIONS.question(number)
            shown = screen.layout(question, number, None, Scorecard())
            for part in (statement.prompt(question), statement.conventions(question)):
                assert all(part in page for page in (shown, sheet, key))
            assert solution.steps(question) in key
            assert not re.search('class="(cell|badge|practice-working)', shown + sheet)
        assert sheet.count(t("settings.tie.first")) == len(numbers)
    assert not re.search(r"<script|<link|url\(|@import", sheet + key)


def test_both_languages_have_every_message_with_the_same_facts():
    english, korean = (
        {key: set(re.findall(r"\{(\w+)", text)) for key, text in catalogue(code).items() if "practice" in key}
        for code in ("en", "ko")
    )
    assert english == korean
