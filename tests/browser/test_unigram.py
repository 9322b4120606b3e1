"""Unigram in the app: pruning on Merges, its settings and files, and its place on the other pages."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screen import PHONE, at_rest, at_step, button, chips, choose, overflow, press, share
from tests.browser.test_sharing import upload

LONG_WORD = "lighthousekeeperbrightersailor"


def test_pruning_by_hand_its_settings_and_its_saved_run(visit):
    page = visit("/?corpus=hug&tie=largest")
    choose(page, "Unigram")
    expect(page.locator(".sentence")).to_contain_text("Next: drop bu")
    page.locator(".sentence").click()
    press(page, "ArrowRight")
    expect(page.locator(".position")).to_contain_text("14 tokens · loss 168.61")
    assert chips(page.locator(".lattice .arc.best:visible")) == ["un", "hug"]
    page.locator(".candidate").last.hover()
    expect(page.locator(".sentence")).to_contain_text("10 × (4.952 − 2.620)")
    assert chips(page.locator(".path")) == ["hug h ug"]
    assert overflow(page) == [0, 0]

    page.locator(".try .field").fill("hugspugspunbun" * 2 + "ug")
    expect(page.locator(".lattice.tall")).to_be_attached()
    for size in (PHONE, {"width": 780, "height": 700}, {"width": 1366, "height": 768}):
        page.set_viewport_size(size)
        at_rest(page)
        stage, tried = (page.locator(part).bounding_box() for part in (".stage", ".try"))
        assert tried["y"] + tried["height"] <= stage["y"] + stage["height"] + 1
    page.locator(".try .field").fill("unhug")

    page.locator(".st-key-settings_menu button").first.click()
    page.get_by_role("tab", name="Unigram").click()
    expect(page.locator(".st-key-settings")).not_to_contain_text(re.compile("Tie rule|Thresholds"))
    page.get_by_role("spinbutton", name="EM steps").fill("2")
    press(page, "Enter")
    expect(page.locator(".position")).to_contain_text("loss 134.79")
    press(page, "Escape")
    expect(page.locator(".share").first).to_be_visible()

    share(page)
    with page.expect_download() as download:
        button(page, "Log for Excel (CSV)").click()
    assert Path(download.value.path()).read_text("utf-8-sig").startswith("Round,Dropped token,")
    with page.expect_download() as download:
        button(page, "Saved run (JSON)").click()
    saved = Path(download.value.path()).read_bytes()
    press(page, "Escape")
    choose(page, "BPE")
    expect(page.locator(".sentence")).to_contain_text("the most frequent pair")
    upload(page, saved, "run.json")
    expect(page.locator(".provenance")).to_contain_text("A saved run")
    expect(page.locator(".position")).to_contain_text("loss 134.79")


def test_the_other_pages_and_a_lattice_of_thirty_symbols(visit):
    page = visit(f"/segment?corpus=paragraph&algorithm=unigram&text={LONG_WORD}", ready=".lattice")
    page.locator(".scrubber input").press("End")
    at_step(page, 30)
    for size in (PHONE, {"width": 900, "height": 700}, {"width": 1366, "height": 768}):
        page.set_viewport_size(size)
        at_rest(page)
        assert overflow(page)[0] == 0
        letters = page.locator(".arc .chip:visible").first
        assert letters.evaluate("chip => parseFloat(getComputedStyle(chip).fontSize)") >= 11.5
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".rivals").last).to_contain_text("words differently")
    choose(page, "Two judges")
    expect(page.locator(".sentence")).to_contain_text("WordPiece")


def test_what_only_unigram_refuses_leaves_the_other_rows(visit):
    page = visit("/segment?corpus=hug&rows=all&seed_size=8", ready=".notice.warning")
    expect(page.locator(".notice.warning")).to_contain_text("Unigram is left out")
    expect(page.locator(".flow-row")).to_have_count(7)
