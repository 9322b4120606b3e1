import pytest
from playwright.sync_api import expect

from mergelab.teaching.lessons import course
from tests.browser.screen import at_step, button, dictionary


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_lesson_can_be_completed(visit, language):
    page = visit(f"/lessons?lang={language}", ready=".lesson")
    for number in range(1, len(course.LESSONS) + 1):
        for place in range(1, len(course.text(number, language)["screen"]) + 1):
            expect(page.locator(".lesson .help").first).to_contain_text(f"· {place} ", timeout=60_000)
            expect(page.locator(".given")).to_be_visible()
            expect(page.locator(".lesson .notice, .player")).to_have_count(0)
            page.locator(".answers button").first.click()
            expect(page.locator(".open-full")).to_be_visible()
            assert 0 < page.locator(".answers .right").count() < page.locator(".answers button").count()
            page.locator(".lesson .primary").click()
    page.wait_for_url("**/practice?*")


def test_a_newcomer_finds_the_lessons_and_their_links_open_the_same_state(visit):
    page = visit("/")
    page.get_by_role("link", name="Lessons").click()
    button(page, "2 Compression").click()
    expect(page.locator(".lesson h2")).to_have_text("BPE as compression")
    button(page, "Skip").click()
    button(page, "ZabdZabac").click()
    expect(page.locator(".lesson .notice")).to_contain_text("Right.")
    at_step(page, 1)
    full = visit(page.locator(".open-full").evaluate("link => link.href"))
    assert dictionary(full) == dictionary(page) == "aa a b d aa a b a c"
    button(page, "Last step").click()
    expect(page.locator(".letters code")).to_have_text(["aaabdaaabac", "ZabdZabac", "ZYdZYac", "XdXac"])


def test_a_figure_depends_neither_on_the_screens_before_nor_on_another_student(visit):
    def answered(page):
        page.locator(".answers button").first.click()
        page.wait_for_selector("[data-step]")
        return page.locator(".duo > :last-child")

    first, second = (visit("/lessons?lesson=4&screen=2", ready=".lesson", stranger=True) for _ in range(2))
    for page in (first, second):
        expect(answered(page)).to_contain_class("candidates")
    second.locator(".lesson .primary").click()
    expect(second.locator(".player")).to_have_count(0)
    expect(answered(second)).to_contain_class("tokens")
    button(first, "한국어").click()
    expect(first.locator(".duo > :last-child")).to_contain_class("candidates")
