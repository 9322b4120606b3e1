"""A round of practice, as a student would do it."""

import re
from pathlib import Path

from playwright.sync_api import expect

from mergelab.teaching.practice import worksheet
from mergelab.teaching.practice.generating import QuestionSet
from mergelab.teaching.practice.material import Generated
from mergelab.teaching.practice.questions import cuts_of

READY = "[data-testid=practice]"
RELEASED = "/practice?seed=3&level=hard"
LINK = f"{RELEASED}&edition=2"
QUESTIONS = QuestionSet(Generated("english"), 3, "hard")


def answer_rightly(page, question):
    if question.kind in ("count", "score"):
        page.get_by_role("textbox").fill(str(question.pair.score))
    elif question.kind == "first":
        for field, pair in zip(page.get_by_role("textbox").all(), question.merges, strict=True):
            field.fill(f"{pair.left} {pair.right.removesuffix('</w>')}")
            if pair.right.endswith("</w>"):
                page.locator("[data-type='</w>']").click()
    elif question.kind in ("segment", "path"):
        page.get_by_role("button", name="Check").click()
        expect(page.locator(f"{READY} .notice")).to_contain_text("Cut the word first")
        page.get_by_label("No cut").check()
        for gap in cuts_of(question.word):
            page.locator(f".practice-cutter [value='{gap}']").click()
    elif question.kind == "unknown":
        page.locator(f"{READY} [value={'yes' if question.word.faults else 'no'}]").check()
    else:
        last_tied = max(index for index, pair in enumerate(question.options) if pair.rank == 1)
        page.locator(f"{READY} [type=radio]").nth(last_tied).check()
    page.get_by_role("button", name="Check").click()


def test_a_round_is_scored_and_the_score_survives_a_change_of_language_and_a_reload(visit):
    page = visit(f"{LINK}&large=true", ready=READY)
    page.set_viewport_size({"width": 1280, "height": 720})
    for number in range(1, 9):
        expect(page.locator(READY)).to_have_attribute("data-question", str(number))
        answer_rightly(page, QUESTIONS.question(number))
        expect(page.locator(".practice-verdict")).to_have_attribute("data-right", "true")
        expect(page.locator("p[role=status]", has_text="Correct")).to_be_attached()
        assert page.locator(READY).evaluate("root => root.getBoundingClientRect().bottom") <= 720
        page.get_by_role("button", name="Next question").click()
    page.get_by_role("button", name="한국어", exact=True).click()
    expect(page.get_by_test_id("total")).to_have_text("8문제 중 8개 정답")
    expect(page.locator("[data-score=segment] b")).to_have_text("1 / 1")
    expect(page).to_have_url(re.compile("lang=ko"))
    page.reload()
    expect(page.get_by_test_id("total")).to_have_text("8문제 중 8개 정답")
    page.get_by_role("button", name="이전 문제").click()
    expect(page.locator(".practice-verdict")).to_have_attribute("data-right", "true")
    page.get_by_role("button", name="성적 지우기").click()
    expect(page.get_by_test_id("total")).to_have_count(0)
    assert page.evaluate("sessionStorage.getItem('mergelab-practice')") == "{}"


def test_an_unreadable_answer_is_kept_and_a_wrong_one_is_explained_even_without_storage(visit):
    denied = "Object.defineProperty(window, 'sessionStorage', {get() { throw new DOMException('denied') }})"
    page = visit(RELEASED, ready=READY, before=lambda page: page.add_init_script(denied))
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
    page = visit(f"{LINK}&question=6", ready=READY)
    word = QUESTIONS.question(6).word
    page.locator(".practice-cutter input").first.focus()
    for gap in range(1, len(word.symbols)):
        if gap in cuts_of(word):
            page.keyboard.press("Space")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".practice-verdict")).to_have_attribute("data-right", "true")
    page.keyboard.press("Enter")
    expect(page.locator(READY)).to_have_attribute("data-question", "7")


def test_the_first_address_gives_a_classmate_the_same_question(visit):
    page = visit("/practice?corpus=korean", ready=READY)
    expect(page).to_have_url(re.compile(r"seed=\d+&edition=2"))
    expect(page.locator(READY)).to_contain_text("A sample of the corpus")
    classmate = visit(page.url, ready=READY)
    assert classmate.locator(READY).inner_text() == page.locator(READY).inner_text()


def test_the_worksheet_and_the_key_download_in_the_current_language(visit):
    page = visit(f"{LINK}&lang=ko", ready=READY)
    page.get_by_role("button", name="인쇄").click()
    code = worksheet.code(QUESTIONS, range(1, 13))
    for name in ("문제지", "정답과 풀이"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        text = Path(download.value.path()).read_text("utf-8")
        assert f"<h1>서브워드 토큰화 {name} {code}</h1>" in text
        assert code in download.value.suggested_filename
        assert text.count("<article") == 12
