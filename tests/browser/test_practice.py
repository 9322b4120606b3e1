"""A round of practice, as a student would do it."""

import re
from pathlib import Path

from playwright.sync_api import expect

from mergelab.teaching.practice.generating import QuestionSet
from mergelab.teaching.practice.material import Generated
from mergelab.teaching.practice.questions import cuts_of

READY = "[data-testid=practice]"
LINK = "/practice?seed=3&level=hard"
QUESTIONS = QuestionSet(Generated("english"), 3, "hard")


def answer_rightly(page, question):
    if question.kind in ("count", "score"):
        page.get_by_role("textbox").fill(str(question.pair.score))
    elif question.kind == "segment":
        for gap in cuts_of(question.word):
            page.locator(f".practice-cutter [value='{gap}']").click()
    elif question.kind == "unknown":
        page.locator(f"{READY} [value={'yes' if question.word.faults else 'no'}]").check()
    else:
        last_tied = max(index for index, pair in enumerate(question.options) if pair.rank == 1)
        page.locator(f"{READY} [type=radio]").nth(last_tied).check()
    page.get_by_role("button", name="Check").click()


def test_a_round_is_scored_and_the_score_survives_a_change_of_language(visit):
    page = visit(LINK, ready=READY)
    for number in range(1, 7):
        expect(page.locator(READY)).to_have_attribute("data-question", str(number))
        answer_rightly(page, QUESTIONS.question(number))
        expect(page.locator(".practice-verdict")).to_have_attribute("data-right", "true")
        expect(page.locator("p[role=status]", has_text="Correct")).to_be_attached()
        assert page.locator(READY).evaluate("root => root.getBoundingClientRect().bottom") <= 768
        page.get_by_role("button", name="Next question").click()
    page.get_by_role("button", name="한국어", exact=True).click()
    expect(page.get_by_test_id("total")).to_have_text("6문제 중 6개 정답")
    expect(page.locator("[data-score=segment] b")).to_have_text("1 / 1")


def test_an_unreadable_answer_is_kept_and_a_wrong_one_is_explained(visit):
    page = visit(LINK, ready=READY)
    field = page.get_by_role("textbox")
    field.fill("<b>six")
    field.press("Enter")
    expect(page.locator(f"{READY} .notice")).to_contain_text("not counted")
    expect(field).to_have_value("<b>six")
    expect(field).to_be_focused()
    field.fill("2")
    field.press("Enter")
    expect(page.locator(".practice-verdict")).to_contain_text("each word counts once")
    expect(page.locator(".practice-working")).to_contain_text("1 in read + 5 in reread = 6")
    expect(page.get_by_test_id("total")).to_have_text("0 of 1 right")


def test_a_word_is_cut_by_keyboard(visit):
    page = visit(f"{LINK}&question=5", ready=READY)
    word = QUESTIONS.question(5).word
    page.locator(".practice-cutter input").first.focus()
    for gap in range(1, len(word.symbols)):
        if gap in cuts_of(word):
            page.keyboard.press("Space")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".practice-verdict")).to_have_attribute("data-right", "true")
    page.keyboard.press("Enter")
    expect(page.locator(READY)).to_have_attribute("data-question", "6")


def test_the_first_address_gives_a_classmate_the_same_question(visit):
    page = visit("/practice?corpus=korean", ready=READY)
    expect(page).to_have_url(re.compile(r"seed=\d+"))
    expect(page.locator(READY)).to_contain_text("A sample of the corpus")
    classmate = visit(page.url, ready=READY)
    assert classmate.locator(READY).inner_text() == page.locator(READY).inner_text()


def test_the_worksheet_and_the_key_download_in_the_current_language(visit):
    page = visit(f"{LINK}&lang=ko", ready=READY)
    page.get_by_role("button", name="인쇄").click()
    for name in ("문제지", "정답과 풀이"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        text = Path(download.value.path()).read_text("utf-8")
        assert f"<h1>서브워드 토큰화 {name}</h1>" in text
        assert text.count("<article") == 12
