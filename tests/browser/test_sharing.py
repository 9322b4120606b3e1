import json
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import upload
from tests.browser.screen import (
    at_rest,
    at_step,
    button,
    chips,
    copied_link,
    dictionary,
    overflow,
    paste_corpus,
    press,
    share,
)
from tests.links import VERSION_1_LINK
from tokenizer.corpora.languages import korean_prose

SHOWN = "[data-slot], .what-if"


def test_a_link_and_a_reload_reproduce_the_view(visit):
    page = visit("/?algorithm=wordpiece&tie=largest")
    paste_corpus(page, "a&b 4\n한#글 3\nab+ 2")
    expect(page.locator(".provenance")).to_contain_text("3 words")
    page.locator(".candidate").last.click()
    expect(page.locator(".what-if")).to_be_visible()
    page.get_by_role("textbox", name="Words to watch").fill("a&b 100%")
    expect(page.locator(".watched .chips")).to_have_count(2)
    button(page, "한국어").click()
    expect(page.locator(".position span")).to_contain_text("병합")
    press(page, "ArrowRight", 2)
    at_step(page, 2)
    link, seen = copied_link(page), page.locator(SHOWN).all_text_contents()

    expect(visit(link).locator(SHOWN)).to_have_text(seen)
    expect(page).to_have_url(link)
    page.reload()
    expect(page.locator(SHOWN)).to_have_text(seen)


def test_copying_works_without_the_clipboard_api(visit):
    plain_http = "Object.defineProperty(navigator, 'clipboard', {value: undefined})"
    page = visit("/?step=4", before=lambda page: page.add_init_script(plain_http))
    share(page)
    button(page, "Copy link").click()
    expect(page.locator(".copy-note")).to_contain_text("Link copied")
    link = page.locator(".copy-note input").input_value()
    press(page, "Escape")
    box = page.get_by_role("textbox", name="Words to watch")
    box.fill("")
    box.press("Control+V")
    expect(box).to_have_value(link)


def test_settings_follow_from_page_to_page(visit):
    page = visit("/?corpus=hug&tie=largest")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".rankings")).to_contain_text("20")
    expect(page).to_have_url(page.url.partition("?")[0] + "?corpus=hug&tie=largest&lang=en")
    page.go_back()
    expect(page.locator(".merges .entry")).to_have_count(5)


def test_a_version_1_link_and_a_cut_off_one(visit):
    assert dictionary(visit(f"/?{VERSION_1_LINK}")) == "학교 / 학교 에 / 학생"
    page = visit(f"/?{VERSION_1_LINK[:-9]}", ready=".awaited")
    expect(page.locator(".awaited")).to_contain_text("잘렸거나")
    button(page, "링크 없이 계속하기").click()
    expect(page.locator(".entry")).to_have_count(4)


def test_a_large_corpus_stays_out_of_the_link_and_travels_as_a_saved_run(visit):
    page = visit("/?algorithm=likelihood&merges=30")
    upload(page, (korean_prose() + " ".join(str(n**3) for n in range(2000))).encode())
    expect(page.locator(".provenance")).to_contain_text("running text")
    expect(page.locator(".st-key-notices")).to_contain_text("too large for a link")
    share(page)
    button(page, "Copy link").click()
    assert len(page.locator(".copy-note input").input_value()) < 200
    expect(page.locator(".copy-note")).to_contain_text("saved run")
    press(page, "Escape")
    expect(page.locator("[data-copy]")).to_have_count(0)
    press(page, "End")
    at_step(page, 30)
    share(page)
    with page.expect_download() as download:
        button(page, "Saved run (JSON)").click()
    saved = Path(download.value.path()).read_bytes()

    other = visit("/")
    upload(other, json.dumps(json.loads(saved) | {"version": 2}).encode(), "run.json")
    expect(other.get_by_role("alert")).to_contain_text("Update MergeLab")
    other = visit("/")
    upload(other, saved, "run.json")
    expect(other.locator(".provenance")).to_contain_text("A saved run")
    expect(other.locator(".position span")).to_have_text("0 of 30 merges")
    press(other, "End")
    at_step(other, 30)
    assert chips(other.locator(".rule")) == chips(page.locator(".rule"))


def test_downloads_and_refusals(visit):
    page = visit("/?corpus=school&lang=ko")
    share(page)
    expect(button(page, "vocab.txt (BERT)")).to_be_disabled()
    with page.expect_download() as download:
        button(page, "엑셀용 기록 (CSV)").click()
    lines = Path(download.value.path()).read_text("utf-8").splitlines()
    assert lines[0].startswith("\ufeff단계,")
    assert lines[1].startswith("1,학,교,학교,13")


def test_a_small_dictionary_can_be_edited_in_a_table(visit):
    sockets, sent = [], []
    page = visit("/", before=lambda page: page.on("websocket", lambda socket: sockets.append(socket)))
    sockets[0].on("framesent", lambda frame: sent.append(frame))
    button(page, "Use my own text").click()
    page.get_by_role("tab", name="Edit in a table").click()
    canvas = page.get_by_role("dialog").locator(".dvn-scroller")
    canvas.dblclick(position={"x": canvas.bounding_box()["width"] - 40, "y": 52})
    sent.clear()
    page.locator("#portal input").fill("50")
    press(page, "Enter")
    expect(page.get_by_role("dialog").locator("tbody tr").first).to_contain_text("50")
    while not any(b"edited_rows" in frame and b"50" in frame for frame in sent):  # it sends after a pause
        sockets[0].wait_for_event("framesent")
    button(page, "Train on this").click()
    expect(page.locator(".sentence")).to_contain_text("50 in low + 2 in lower = 52")


def test_embedded_shows_only_the_player(visit):
    page = visit("/?embed=true&corpus=love")
    for hidden in (".st-key-header", ".st-key-toolbar", ".headline"):
        expect(page.locator(hidden)).to_be_hidden()
    page.set_viewport_size({"width": 900, "height": 640})
    page.wait_for_function("document.querySelector('.bar').getBoundingClientRect().bottom <= innerHeight")
    assert overflow(page) == [0, 0]
    press(page, "ArrowRight")
    expect(page).to_have_url(page.url.partition("?")[0] + "?embed=true&step=1&corpus=love&lang=en")


def test_the_pickers_name_what_is_shown_after_every_change_of_page(visit):
    page = visit("/?corpus=hug&algorithm=wordpiece")
    for name in ("Compare", "Merges", "Check", "Segment", "Merges"):
        page.get_by_role("link", name=name, exact=True).first.click()
        expect(page).to_have_title(f"{name} · MergeLab")
        at_rest(page)
        expect(page.get_by_role("combobox", name="Corpus")).to_have_value("hug, pug, pun, bun, hugs")
    expect(page.get_by_role("radio", name="WordPiece")).to_be_checked()
