import re

from playwright.sync_api import expect

from tests.browser.screen import at_step, button, chips, choose, pick, press

ROWS = ".token-rows"
TEN_WORDS = "Yesterday Mikhail recieved a beautiful letter from 서울대학교 about tokenizers"


def words(page, method):
    return page.locator(f"{ROWS} [data-method={method}] .flow-word")


def row(page, method):
    return chips(words(page, method))


def totals(page, method):
    return page.locator(f"{ROWS} [data-method={method}] .flow-total > *")


def outermost(page, edge):
    edges = f"chips => Math.max(...chips.map(chip => chip.getBoundingClientRect().{edge}))"
    return page.locator(f"{ROWS} [data-token]").evaluate_all(edges)


def test_the_classic_demonstration(visit):
    page = visit("/segment", ready="[data-step]")
    expect(page.locator(".flow-row")).to_have_count(5)
    bar = button(page, "Next").bounding_box()
    assert bar["y"] + bar["height"] <= 768
    page.get_by_role("button", name="the classic").click()
    expect(totals(page, "bpe")).to_have_text(["7 tokens", "1 unknown"])
    expect(page.locator(".about")).to_contain_text("lowest is not in the corpus. BPE builds it")
    assert row(page, "word") == ["low", "[UNK]", "[UNK]"]
    assert row(page, "bpe") == ["low</w>", "low est</w>", "low l [UNK] </w>"]
    assert row(page, "wordpiece") == ["low", "low ##e ##st", "[UNK]"]
    assert row(page, "bytes")[2] == "low l y </w>"
    expect(words(page, "bpe").locator("i:visible")).to_have_count(1)
    page.get_by_role("switch", name="Markers").click()
    expect(words(page, "bpe").locator("i:visible")).to_have_count(3)
    page.get_by_role("switch", name="Ids").click()
    expect(words(page, "bpe").locator("small")).to_have_text(["20", "16", "14", "16", "5", "0", "1"])
    button(page, "More rows").click()
    expect(totals(page, "mixed")).to_have_text(["12 tokens", "1 unknown"])
    expect(page).to_have_url(re.compile("rows=all"))
    assert row(page, "mixed")[2] == "<B>l <M>o <M>w <M>l <E>y"
    words(page, "char").last.hover()
    assert chips(page.locator(".pointed"))[:2] == ["[UNK]", "l o w l [UNK]"]
    expect(page.locator(".pointed")).to_have_count(8)


def test_merges_known_belongs_to_one_run(visit):
    page = visit("/segment?corpus=classic&text=low+lowest+lowly", ready=ROWS)
    menu, slider = page.get_by_role("button", name="Merges known"), page.get_by_role("slider", name="known")
    menu.click()
    slider.press("Home")
    expect(totals(page, "bpe")).to_have_text(["17 tokens", "1 unknown"])
    press(page, "Escape")
    pick(page, "Corpus", "Everyday")
    expect(page.locator(".provenance")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("merges are used")).to_have_count(0)
    menu.click()
    assert int(slider.input_value()) == int(slider.get_attribute("max")) > 1000


def test_typing_shows_at_once_and_names_a_letter_in_the_wrong_place(visit):
    page = visit("/segment?corpus=classic", ready=ROWS)
    page.get_by_role("textbox").fill("stow </w> שלום")
    expect(words(page, "word")).to_have_text(["[UNK]"] * 3)
    words(page, "wordpiece").first.click()
    expect(page.locator(".about")).to_contain_text("“s” is known inside a word, but no word of the corpus")
    assert row(page, "bytes")[1] == "< / w > </w>"
    page.get_by_role("textbox").fill(TEN_WORDS)
    expect(words(page, "word")).to_have_count(10)
    for width in (1366, 390):
        page.set_viewport_size({"width": width, "height": 768})
        assert outermost(page, "right") <= width
    page.get_by_role("textbox").fill("")
    expect(page.get_by_text("Type a word above")).to_be_visible()


def test_replays_and_the_tree(visit):
    page = visit("/segment?corpus=classic&text=lowest+newer", ready=ROWS)
    expect(page.locator(".sentence")).to_have_text(
        "2 rules fit. The one with the lowest rank fires: rule 1, e + s → es."
    )
    assert chips(page.locator(".traced .chips")) == ["l o w e s t </w>", "l o w es t </w>"]
    words(page, "wordpiece").last.click()
    expect(page.locator(".about > b")).to_have_text("newer")
    expect(page.locator(".differs .token-row")).to_have_text(["newe##r", "new##er"])
    expect(page.locator(".option")).to_have_text(["✕newer", "✓newefound"])
    button(page, "Family tree").click()
    button(page, "merge 9").click()
    at_step(page, 8)
    expect(page.locator(".sentence")).to_contain_text("ne + ##w → new")


def test_back_from_a_merge_of_the_byte_level_tree(visit):
    page = visit("/segment?corpus=classic&text=lowly&detail=tree&method=bytes", ready=".tree")
    button(page, "merge 4").click()
    at_step(page, 3)
    page.go_back()
    expect(page.locator(".tree")).to_be_visible()
    assert (row(page, "bpe"), row(page, "bytes")) == (["low l [UNK] </w>"], ["low l y </w>"])


def test_presenting_uncovers_row_by_row(visit):
    page = visit(f"/segment?corpus=classic&rows=all&present=true&text={TEN_WORDS}", ready=".covered")
    page.set_viewport_size({"width": 1280, "height": 720})
    shown = page.locator(".flow-total:visible")
    expect(shown).to_have_count(0)
    for key, count in (("ArrowRight", 1), ("Space", 2), ("PageDown", 3), ("PageUp", 2), ("End", 8)):
        press(page, key)
        expect(shown).to_have_count(count)
    expect(page.locator(".flow-row").last).to_be_in_viewport(ratio=0.99)
    words(page, "bpe").first.click()
    expect(page.locator(".ask")).to_be_visible()
    expect(page.locator(".controls")).to_be_in_viewport(ratio=0.99)
    button(page, "← All rows").click()
    expect(shown).to_have_count(8)


def test_decoding_korean_and_own_rules(visit):
    page = visit("/segment?corpus=classic&text=lowly+low&detail=decode", ready=".decoding")
    expect(page.locator(".decoded")).to_have_text(
        ["lowl[UNK] low", *["[UNK] low"] * 2, "lowl[UNK] low", "lowl[UNK]low", "[UNK] low", "lowly low"]
    )
    button(page, "Use my own rules").click()
    expect(page.locator(".position")).to_have_text("0 of 4 steps")
    press(page, "End")
    expect(page.locator(".traced .chips")).to_have_text("lowest</w>")
    page.get_by_role("textbox", name="Rules, such as").fill("es t, e s")
    expect(page.locator(".needs")).to_have_text("Rule 1 needs es, which only rule 2 makes.")
    assert (row(page, "by_rank"), row(page, "in_order")) == (["l o w est </w>"], ["l o w es t </w>"])
    choose(page, "A vocabulary")
    expect(page.locator(".own-result")).to_contain_text("Joined again: Jet makers feud")
    choose(page, "Rules, in order")
    expect(page.get_by_role("textbox", name="Rules, such as")).to_have_value("es t, e s")
    button(page, "Show the split").click()
    expect(page.locator(".split-word bdi")).to_have_text(["lowly", "low"])
    page = visit("/segment?corpus=verbs&text=곤다&detail=korean", ready=".units")
    assert chips(page.locator(".unit-byte .spelling"))[0] == "<0xEA> <0xB3> <0xA4>"
    assert chips(page.locator(".unit-char .token-row"))[1] == "[UNK] 다"


def test_a_link_may_give_a_vocabulary_as_rules(visit):
    link = "/segment?corpus=classic&detail=rules&kind=vocabulary&rules=_lo+w+est&sample=" + "lowest+" * 40
    page = visit(link + "&embed=true", ready="[data-step]")
    assert row(page, "longest") == ["▁lo w est"] * 40
    expect(page.locator(":is(textarea, .token-rows, .detail-head, .row-tools):visible")).to_have_count(0)


def test_a_long_text_has_totals_for_all_and_chips_for_a_part(visit):
    page = visit("/segment?corpus=classic", ready=ROWS)
    page.get_by_role("textbox").fill("low " * 22_000 + "e" * 9_999 + "w")
    expect(totals(page, "char")).to_have_text(["76,000 tokens", "no unknown"])
    page.locator("[data-key=last]").click()
    expect(page.get_by_text("piece 28 of 28")).to_be_visible()
    assert row(page, "char")[0].endswith("e e w")
    assert page.locator("[data-token]").count() < 2000
    assert len(page.url) < 8000
    page.get_by_role("textbox").fill("new " * 200)
    expect(page.get_by_text("Words and signs 1–60 of 200")).to_be_visible()
    page.get_by_role("textbox").fill("a" * 100_001)
    expect(page.get_by_role("alert")).to_contain_text("100,001 characters")
    assert len(page.get_by_role("textbox").input_value()) == 100_001
