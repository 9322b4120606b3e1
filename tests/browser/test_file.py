"""The single file, from `file://` and with no network."""

import re

import pytest
from playwright.sync_api import expect

from mergelab.i18n import speaking
from mergelab.portable import replays, single_file
from mergelab.recipes import Recipe, Source
from mergelab.run import train
from mergelab.work import Work
from tests.browser import firefox
from tests.browser.screen import (
    PROJECTOR,
    at_step,
    bars_read,
    button,
    dictionary,
    overflow,
    press,
)

BARS = "[data-chart=candidates] .mark-text text"


@pytest.fixture
def exported(tmp_path):
    def export(view, language="en", corpus="classic", text=None, **options):
        (run,) = train(Work(), Recipe.of(Source(corpus), options))
        file = tmp_path / f"{view}.html"
        with speaking(language):
            file.write_text(single_file.document(*replays.replay(run, view, text)), "utf-8")
        return file.as_uri()

    return export


def test_it_plays_with_no_request_and_prints_one_step_a_page(visit, exported):
    url, asked = exported("merges"), []
    page = visit(
        f"{url}#step=3", offline=True, before=lambda page: page.on("request", lambda r: asked.append(r.url))
    )
    at_step(page, 3)
    bars_read(page, ["7", "7", "6"])
    page.locator(".candidate").nth(2).hover()
    expect(page.locator(".sentence")).to_contain_text("n + e ranks 3: 6 in newest")
    page.emulate_media(reduced_motion="no-preference")
    press(page, "ArrowRight")
    half = page.locator(".entry .fresh").first.evaluate("e => getComputedStyle(e, '::before').animationName")
    assert half == "fuse"
    page.locator(".scrubber input").fill("10")
    at_step(page, 10)
    assert dictionary(page) == "low</w> / low e r </w> / newest</w> / wi d est</w>"
    expect(page).to_have_url(f"{url}#step=10")
    button(page, "Light or dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 28)")

    page.set_viewport_size(PROJECTOR)
    press(page, "Home")
    button(page, "Present").click()
    expect(page.locator(".ask")).to_be_visible()
    press(page, "PageDown", 2)
    at_step(page, 1)
    assert overflow(page) == [0, 0]
    press(page, "Escape")
    expect(page.locator(".sentence")).to_be_visible()
    assert [each.partition("#")[0] for each in asked] == [url]

    def pages():
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)))

    page = visit(exported("merges", merges=4), ready="[data-drawn]")
    assert pages() == 5
    expect(page.locator(".slide").nth(3).locator(BARS).first).to_have_text("7")
    page.evaluate("window.print = () => {}")
    page.locator(".print summary").click()
    page.get_by_label("From step").fill("3")
    page.get_by_label("To step").fill("2")
    button(page, "Print").last.click()
    assert "not after the last" in page.get_by_label("To step").evaluate("field => field.validationMessage")
    page.get_by_label("To step").fill("4")
    button(page, "Print").last.click()
    expect(page.locator(".slide .position span")).to_have_text(["3 of 4 merges", "4 of 4 merges"])
    assert pages() == 2

    page = visit(exported("judges", "ko", marker="none") + "#step=6", dark=True)
    expect(page.locator(".sentence")).to_contain_text("6 / (6 × 9) = 1/9")
    expect(page.locator("[data-chart=ranks] [data-drawn]")).to_have_count(1)


def test_it_plays_in_firefox(exported, unavailable, tmp_path):
    if not firefox.COMMAND:
        unavailable("Firefox is not installed")
    url, text = exported("merges"), "document.querySelector('{}')?.textContent".format
    with firefox.firefox(tmp_path) as browser:
        browser.open(f"{url}#step=3")
        browser.until(f"{text(BARS)} === '7'")
        browser.press(firefox.RIGHT)
        browser.until(f"{text('.sentence')}.startsWith('Next: lo + w')")
        browser.until("document.getAnimations().every(each => each.playState !== 'running')")
        browser.point(".candidate:nth-child(2)")
        browser.until(f"{text('.sentence')}.includes('n + e ranks 2')")
        assert browser.value("document.documentElement.scrollHeight - innerHeight") <= 0
        assert [each for each in browser.requests if not each.startswith((url, "data:"))] == []
