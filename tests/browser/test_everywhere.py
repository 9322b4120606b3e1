"""What must hold on every page: accessibility, phone width, and charts that survive bad conditions."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.harness import MERGELAB, serve
from tests.browser.screen import PHONE, at_rest, at_step, bars_read, button, overflow, press

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
BAR = "[data-chart=candidates] .mark-text text"

PAGES = {
    "/?corpus=love&force=1+o+v&step=4": "[data-step]",
    "/?corpus=korean&unit=byte&algorithm=wordpiece&step=90": "[data-step]",
    "/?corpus=paragraph&algorithm=unigram&step=3": "[data-step]",
    "/segment?corpus=hug&method=unigram&text=unhug&step=2": "[data-step]",
    "/compare?step=6": "[data-step]",
    "/compare?view=runs&against=likelihood&step=5": "[data-step]",
    "/segment?corpus=classic&detail=trace&method=wordpiece": "[data-step]",
    "/segment?corpus=classic&detail=tree": ".tree",
    "/segment?corpus=classic&detail=decode": ".decoding",
    "/vocabulary?corpus=korean": "[data-chart=makeup] svg",
    "/models?corpus=classic": ".token-rows, .welcome",
    "/models?detail=cost": ".cost-foot, .welcome",
    "/models?detail=continue&added=20": "[data-step], .welcome",
    "/lessons?lesson=3": ".lesson-figure",
    "/practice?seed=1": "form",
    "/check?corpus=hug&homework=Merges:%0Au+g%0Ah+ug%0Au+n": ".verdict",
}


@pytest.mark.parametrize("path", PAGES)
def test_it_is_accessible_in_light_and_dark_and_fits_a_phone_in_korean(visit, unavailable, path):
    if not AXE.exists():
        unavailable("axe-core is not installed: run `npm install`")
    page = visit(path, ready=PAGES[path])
    page.add_script_tag(path=AXE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
        at_rest(page)
        found = page.evaluate("axe.run('.stBidiComponent, .stHtml', {resultTypes: ['violations']})")
        assert any(rule["id"] == "color-contrast" for rule in found["passes"])
        serious = [rule for rule in found["violations"] if rule["impact"] in ("serious", "critical")]
        assert [
            (rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"]) for rule in serious
        ] == []

    page.set_viewport_size(PHONE)
    button(page, "한국어").click()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    page.wait_for_selector(PAGES[path])
    at_rest(page)
    assert overflow(page)[0] == 0
    expect(page.locator(".notice.error")).to_have_count(0)


def test_the_sentence_is_announced_and_focus_shows(visit):
    page = visit("/")
    expect(page.locator(".sentence")).to_have_attribute("aria-live", "polite")
    page.locator(".scrubber input").focus()
    press(page, "Tab")
    expect(button(page, "Last step")).to_have_css("outline-style", "solid")
    press(page, "Space")
    at_step(page, 10)


def test_large_type(visit):
    page = visit("/")
    button(page, "Large type, for a projector").click()
    expect(page.locator("html")).to_contain_class("large-type")
    assert (
        page.locator(".entry .chip").first.evaluate("chip => parseFloat(getComputedStyle(chip).fontSize)")
        >= 30
    )
    at_rest(page)
    assert overflow(page) == [0, 0]


def test_charts_follow_on_a_slow_connection_and_after_a_theme_change(visit):
    def throttle(page):
        conditions = {
            "offline": False,
            "latency": 300,
            "downloadThroughput": 400_000,
            "uploadThroughput": 100_000,
        }
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", conditions)

    page = visit("/", before=throttle)  # our own scripts and Vega may be cached, but no frame ever is
    press(page, "ArrowRight", 3)
    bars_read(page, ["7", "7", "6"])
    page.emulate_media(color_scheme="dark")
    press(page, "ArrowRight", 2)
    bars_read(page, ["6", "6", "6", "5"])
    expect(page.locator(BAR).first).to_have_css("fill", "rgb(232, 235, 242)")


def test_the_view_survives_a_restart_of_the_server(visit):
    with serve(MERGELAB) as first:
        page = visit(f"{first.url}/?corpus=korean&merges=200")
        page.get_by_role("radio", name="Likelihood").click()
        expect(page.locator(".sentence")).to_contain_text("the largest gain")
        press(page, "ArrowRight", 3)
        at_step(page, 3)
    with serve(MERGELAB, port=first.port):
        page.locator(".scrubber input").fill("150")
        expect(page.get_by_test_id("player")).to_have_attribute("data-step", "150", timeout=90_000)
        expect(page.locator(".sentence")).to_contain_text("the largest gain")
        gain = page.locator(".candidate .unseen").first.text_content()
        bars_read(page, [gain])
        page.close()
