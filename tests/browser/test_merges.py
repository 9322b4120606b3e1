import re

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import MERGELAB, serve, settle, upload
from tests.browser.screen import (
    PROJECTOR,
    at_rest,
    at_step,
    bars_read,
    button,
    chips,
    choose,
    dictionary,
    overflow,
    paste_corpus,
    pick,
    press,
)
from tokenizer import train
from tokenizer.corpora import BUILT_IN, PARAGRAPH
from tokenizer.corpora.languages import korean_prose
from tokenizer.text.display import show_score

BAR_LABELS = "[data-chart=candidates] .mark-text text"


@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece", "likelihood"])
def test_classic_plays_as_the_engine_says(visit, algorithm):
    log = train(BUILT_IN["classic"].corpus(), algorithm=algorithm, merges=10)
    page = visit(f"/?algorithm={algorithm}")
    for step in range(11):
        at_step(page, step)
        assert dictionary(page) == " / ".join(" ".join(entry.tokens) for entry in log.dictionary(step))
        ranked = log.candidates(step, limit=40)
        assert chips(page.locator(".candidate")) == [f"{each.left} {each.right}" for each in ranked]
        bars_read(page, [show_score(each.score) for each in ranked])
        expect(page.locator(BAR_LABELS)).to_have_count(len(ranked))
        assert chips(page.locator(".pane.tokens")) == [" ".join(log.vocabulary(step))]
        press(page, "ArrowRight")
    expect(page.locator(".sentence")).to_contain_text("it has made the 10 merges asked for")


def test_the_sentence_the_outline_and_the_watched_word(visit):
    page = visit("/?step=3")
    expect(page.locator(".sentence")).to_have_text(
        "Next: l + o → lo, the most frequent pair: 5 in low + 2 in lower = 7. "
        "Tied with o + w; the pair seen first wins."
    )
    assert chips(page.locator(".entry .cell")) == ["l", "o", "l", "o"]
    assert chips(page.locator(".tokens .chips"))[0].split()[-1] == "est</w>"
    expect(page.locator(".tokens .spent")).to_have_text(["s", "t", "es", "est"])
    assert chips(page.locator(".watched .chips"))[:2] == ["l o w est</w>", "w i n d s </w>"]
    expect(page.locator(".try-total")).to_have_text("28tokens, from 31")
    page.get_by_role("textbox", name="Words to watch").fill("<b>west")
    expect(page.locator(".watched")).to_contain_text("The corpus has no “<, b, >”.")
    at_step(page, 3)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight - main.clientHeight") == 0


def test_keys_buttons_and_rules_move_without_a_rerun(visit):
    sent = []
    page = visit(
        "/",
        before=lambda page: page.on(
            "websocket", lambda ws: ws.on("framesent", lambda data: sent.append(data))
        ),
    )
    page.wait_for_selector(BAR_LABELS)
    sent.clear()
    for key, step in [("End", 10), ("ArrowRight", 10), ("ArrowLeft", 9), ("Home", 0), ("ArrowLeft", 0)]:
        press(page, key)
        at_step(page, step)
    button(page, "Last step").click()
    page.locator(".rule").nth(3).click()
    at_step(page, 4)
    page.select_option(".speed", "16")
    button(page, "Play").click()
    at_step(page, 10)
    assert sent == []


def test_keys_still_step_after_a_click_on_the_toolbar(visit):
    page = visit("/")
    choose(page, "WordPiece")
    expect(page.locator(".sentence")).to_contain_text("3 / (3 × 3) = 1/3")
    press(page, "ArrowRight")
    at_step(page, 1)
    pick(page, "Corpus", "hug, pug")
    expect(page.locator(".sentence")).to_contain_text("1/20")
    press(page, " ")
    at_step(page, 1)


def test_fusing_and_splitting_respect_reduced_motion(visit):
    page = visit("/?step=1")
    page.evaluate("addEventListener('animationstart', event => played.add(event.animationName))")
    for motion, expected in [("reduce", []), ("no-preference", ["close-in", "fuse", "light-up", "split"])]:
        page.emulate_media(reduced_motion=motion)
        page.evaluate("window.played = new Set()")
        for key, step in [("ArrowRight", 2), ("ArrowLeft", 1)]:
            press(page, key)
            at_step(page, step)
            page.evaluate(
                "new Promise(painted => requestAnimationFrame(() => requestAnimationFrame(painted)))"
            )
            at_rest(page)
        assert sorted(page.evaluate("[...played]")) == expected


def test_pointing_at_a_pair_shows_where_it_occurs(visit):
    page = visit("/")
    page.locator(".candidate").nth(3).hover()
    expect(page.locator(".sentence")).to_contain_text("w + e ranks 4: 2 in lower + 6 in newest = 8")
    assert chips(page.locator(".entry .cell")) == ["w", "e", "w", "e"]
    page.mouse.move(0, 0)
    expect(page.locator(".sentence")).to_contain_text("Next: e + s")


def test_no_key_press_is_lost_across_windows_of_a_long_run(visit):
    page = visit("/?corpus=english&merges=5000&step=2500")
    press(page, "ArrowRight", 120)
    at_step(page, 2620)
    expect(page.locator(".entries .section").first).to_contain_text("Merge 2,621 will change")
    press(page, "End")
    at_step(page, 5000)


def test_an_uploaded_cp949_file(visit):
    text = korean_prose().encode("cp949", "ignore")
    page = visit("/?merges=1000")
    upload(page, text)
    expect(page.get_by_role("combobox", name="Encoding")).to_have_value("CP949")
    expect(page.locator(".position span")).to_have_text("0 of 1,000 merges")
    press(page, "End")
    at_step(page, 1000)
    last = train(text.decode("cp949"), merges=1000).events[-1]
    assert chips(page.locator(".rule"))[-1] == f"{last.left} {last.right} {last.token}"


def test_a_bad_count_is_named_and_the_text_is_kept(visit):
    page, text = visit("/"), "low: 5\nlower: 2\nnewest: _six_"
    paste_corpus(page, text)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("line 3")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(text)
    page.get_by_role("dialog").get_by_role("textbox").fill("ab 5\ncd 2")
    button(page, "Train on this").click()
    expect(page.locator(".provenance")).to_contain_text("2 words with counts, 7 in all")
    button(page, "Read it as running text instead").click()
    expect(page.locator(".provenance")).to_contain_text("running text: 4 words")


def test_an_impossible_setting_can_be_corrected(visit):
    page = visit("/?vocab_size=5&tie=last", ready=".notice.error")
    expect(page.locator(".notice")).to_contain_text(["alphabet of 11", "“last” is not a value of Tie rule"])
    page.get_by_role("button", name="Settings").click()
    expect(page.locator(".st-key-settings .notice")).to_contain_text("alphabet of 11")  # not under the menu
    page.get_by_role("spinbutton", name="Vocabulary size").fill("14")
    press(page, "Enter")
    expect(page.locator(".position span")).to_have_text("0 of 3 merges")
    pick(page, "Match a course or library", "subword-nmt")
    expect(page.locator(".sets")).to_contain_text("Minimum count 2")
    expect(page.locator(".entry").first).to_contain_text("low</w>")
    expect(page.locator(".entry").first.locator(".chip")).to_have_count(3)


def test_changing_a_setting_abandons_long_training(visit):
    with serve(MERGELAB) as server:  # of its own, so that the only worker is this one
        settle(server)
        slow = "corpus=finnish&algorithm=likelihood&merges=30000&min_gain=-1000"
        page = visit(f"{server.url}/?{slow}", ready=".stProgress")
        (worker,) = map(psutil.Process, server.workers())
        worker.suspend()  # now it cannot end by finishing
        pick(page, "Corpus", "hug, pug")
        at_step(page, 0)
        assert psutil.wait_procs([worker], timeout=20)[1] == []
        page.close()


def test_the_language_comes_from_the_browser_and_can_be_switched(visit):
    page = visit("/?step=3", locale="ko-KR")
    expect(page.locator(".sentence")).to_contain_text("low(5) + lower(2) = 7")
    press(page, "ArrowRight")
    button(page, "English").click()
    expect(page.locator(".position span")).to_have_text("4 of 10 merges")
    press(page, "ArrowRight")
    bars_read(page, ["6", "6", "6", "5"])


def test_forcing_undoing_and_dropping(visit):
    page = visit("/?corpus=love&merges=3")
    page.locator(".candidate").nth(1).focus()
    press(page, "Enter")
    expect(page.locator(".what-if")).to_contain_text("gains ov. It loses lo.")
    expect(page.locator(".ticks .forced")).to_have_attribute("data-steps", "1")
    press(page, "End")
    at_step(page, 3)
    assert chips(page.locator(".rule")) == ["o v ov", "l ov lov", "lov e love"]
    button(page, "Undo").click()
    expect(page.locator(".rule").first).to_contain_text("l + o")
    press(page, "Home")
    page.locator(".candidate").nth(1).click()
    expect(page.locator(".what-if")).to_be_visible()
    pick(page, "Corpus", "hug, pug")
    expect(page.locator(".entry")).to_have_count(5)
    expect(page.locator(".what-if, .notice")).to_have_count(0)
    pick(page, "Corpus", "loves")
    expect(page.locator(".what-if")).to_contain_text("o + v")
    page = visit("/?corpus=hug&force=1+o+v")
    expect(page.locator(".notice")).to_contain_text("o + v (merge 1)")
    expect(page.locator(".what-if")).to_have_count(0)


def test_an_overrule_and_the_step_stay_with_their_run(visit):
    page = visit("/")
    press(page, "End")
    at_step(page, 10)
    page.locator(".candidate").nth(1).click()
    expect(page.locator(".position span")).to_have_text("10 of 11 merges")
    choose(page, "WordPiece")
    expect(page.locator(".position span")).to_have_text("0 of 10 merges")
    choose(page, "BPE")
    expect(page.locator(".position span")).to_have_text("10 of 11 merges")
    expect(page).to_have_url(re.compile("step=10.*force=11"))
    page.reload()
    button(page, "Undo").click()
    expect(page.locator(".position span")).to_have_text("10 of 10 merges")
    press(page, "Home")
    page.locator(".candidate", has_text=re.compile("^lo")).click()
    expect(page.locator(".sentence")).to_contain_text("your choice")
    paste_corpus(page, "hello 9, yellow 3, long 1, bell 7")
    expect(page.locator(".sentence")).to_contain_text("Next: e + l")
    whole = train({"hello": 9, "yellow": 3, "long": 1, "bell": 7}).steps
    expect(page.locator(".position span")).to_have_text(f"0 of {whole} merges")


def test_presenting_asks_before_it_answers(visit):
    page = visit("/?step=3&corpus=hug&merges=5")
    page.set_viewport_size(PROJECTOR)
    button(page, "Present").click()
    for key, step in [("ArrowRight", 3), ("PageDown", 4)]:
        expect(page.locator(".ask")).to_be_visible()
        at_step(page, step)
        expect(page.locator(".sentence:visible, .candidate:visible, .chart svg:visible")).to_have_count(0)
        assert (
            page.locator(".cell").first.evaluate("cell => getComputedStyle(cell, '::before').display")
            == "none"
        )
        press(page, key)
        expect(page.locator(".sentence")).to_be_visible()
        at_step(page, step)
        press(page, " ")
    expect(page.locator(".sentence")).to_contain_text("Training stops here")
    expect(page.locator(".st-key-toolbar:visible, .st-key-navigation:visible")).to_have_count(0)
    expect(page).to_have_url(re.compile("present=true"))
    assert overflow(page) == [0, 0]
    press(page, "Escape")
    expect(page.locator(".st-key-toolbar")).to_be_visible()


def test_the_text_fuses_and_the_rest_is_one_click_away(visit):
    log = train(BUILT_IN["paragraph"].corpus(), **BUILT_IN["paragraph"].defaults)
    page = visit("/?corpus=paragraph&step=20")
    shown = page.locator(".passage [data-token]").evaluate_all(
        "chips => chips.map(chip => chip.dataset.token)"
    )
    assert shown == log.tokenizer(20).encode(PARAGRAPH).tokens
    expect(page.locator(".passage br")).to_have_count(PARAGRAPH.count("\n"))
    page.get_by_role("button", name="vocabulary: ").click()
    expect(page.locator(".pane.tokens .chip:visible")).to_have_count(len(log.vocabulary(20)))
    for name, text in [("The code", "def count_pairs"), ("The whole log", "One row for each merge")]:
        button(page, name).click()
        expect(page.get_by_role("dialog")).to_contain_text(text)
        press(page, "Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_phone_has_the_dictionary_the_winner_and_the_player_in_view_and_the_theme_switches(visit):
    page = visit("/", phone=True)
    for part in (".entry >> nth=-1", ".badge.winner", "[data-control=next]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".st-key-toolbar").bounding_box()["height"] < 50
    button(page, "Light or dark").click()
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")
    page.locator("[data-menu]").click()
    page.get_by_role("link", name="Practice").click()
    page.wait_for_url("**/practice?*")
    page.reload()
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")


def test_escape_keeps_what_was_typed(visit):
    page = visit("/")
    button(page, "Use my own text").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("half a thought")
    press(page, "Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    at_rest(page)
    button(page, "Use my own text").click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("half a thought")


def test_a_forced_merge_keeps_the_focus_and_survives_a_visit_to_compare(visit):
    page = visit("/?algorithm=wordpiece")
    page.locator(".candidate").nth(3).press("Enter")
    expect(page.locator(".candidate:focus .badge")).to_have_text("forced")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator("[data-chart=ranks]")).to_be_visible()
    expect(page.locator(".what-if, .notice")).to_have_count(0)  # with no marker, that is another run
    page.get_by_role("link", name="Merges").click()
    expect(page.locator(".forced-merge")).to_contain_text("##s + ##t")
