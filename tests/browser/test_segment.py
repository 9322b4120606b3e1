from playwright.sync_api import expect

from tests.browser.screen import at_step, button, chips, choose, press

GRID = ".lineup"


def row(page, method):
    return chips(page.locator(f"{GRID} [data-method={method}] td:not(.total)"))


def totals(page, method):
    return page.locator(f"{GRID} [data-method={method}] .total")


def test_the_classic_demonstration(visit):
    page = visit("/segment", ready=GRID)
    assert page.locator(GRID).bounding_box()["y"] + page.locator(GRID).bounding_box()["height"] <= 768
    page.get_by_role("button", name="The classic demonstration").click()
    expect(page.locator("[data-kind]")).to_have_text(["in the corpus", "new, from known pieces", "unknown"])
    expect(totals(page, "bpe")).to_have_text(["7", "1"])
    assert row(page, "word") == ["low", "[UNK]", "[UNK]"]
    assert row(page, "mixed")[2] == "<B>l <M>o <M>w <M>l <E>y"
    assert row(page, "bpe") == ["low</w>", "low est</w>", "low l [UNK] </w>"]
    assert row(page, "wordpiece") == ["low", "low ##e ##st", "[UNK]"]
    assert row(page, "bytes")[2] == "low l y </w>"
    expect(page.locator("[data-method=bpe] .numbered small")).to_have_text(
        ["20", "16", "14", "16", "5", "0", "1"]
    )
    page.get_by_role("slider", name="Merges known").press("Home")
    expect(totals(page, "bpe")).to_have_text(["17", "1"])


def test_typing_shows_at_once_and_names_a_letter_in_the_wrong_place(visit):
    page = visit("/segment?corpus=classic", ready=GRID)
    page.get_by_role("textbox").fill("stow </w> שלום")
    expect(page.locator(f"{GRID} thead")).to_contain_text(
        "“s” is known inside a word, but no word of the corpus starts"
    )
    assert row(page, "bytes")[1] == "< / w > </w>"
    page.get_by_role("textbox").fill("")
    expect(page.get_by_text("Type a word above")).to_be_visible()


def test_replays_and_the_tree(visit):
    page = visit("/segment?corpus=classic&text=lowest+newer", ready=GRID)
    page.locator(f"{GRID} thead button").first.click()
    expect(page.locator(".sentence")).to_have_text(
        "2 rules fit. The one with the lowest rank fires: rule 1, e + s → es."
    )
    page.locator(f"{GRID} thead button").last.click()
    expect(page.locator(".traced h2")).to_contain_text("newer")
    choose(page, "WordPiece")
    expect(page.locator(".differs .token-row")).to_have_text(["newe##r", "new##er"])
    expect(page.locator(".option")).to_have_text(["✕newer", "✓newefound"])
    choose(page, "Family tree")
    button(page, "merge 9").click()
    at_step(page, 8)
    expect(page.locator(".sentence")).to_contain_text("ne + ##w → new")


def test_decoding_korean_and_own_rules(visit):
    page = visit("/segment?corpus=classic&text=lowly+low&detail=decode", ready=".decoding")
    expect(page.locator(".decoded")).to_have_text(
        ["lowl[UNK] low", "[UNK] low", "[UNK] low", "lowly low", "lowl[UNK]low", "[UNK] low", "lowly low"]
    )
    choose(page, "Use my own rules")
    expect(page.locator(".position")).to_have_text("0 of 4 steps")
    press(page, "End")
    expect(page.locator(".traced .chips")).to_have_text("lowest</w>")
    choose(page, "A vocabulary")
    expect(page.locator(".own-result")).to_contain_text("Joined again: Jet makers feud")
    page = visit("/segment?corpus=verbs&text=곤다&detail=korean", ready=".units")
    assert chips(page.locator(".unit-byte .spelling"))[0] == "<0xEA> <0xB3> <0xA4>"
    assert chips(page.locator(".unit-char .token-row"))[1] == "[UNK] 다"


def test_a_long_text_has_totals_for_all_and_chips_for_a_part(visit):
    page = visit("/segment?corpus=classic", ready=GRID)
    page.get_by_role("textbox").fill("low " * 22_000 + "e" * 10_000)
    expect(totals(page, "char")).to_have_text(["76,000", "0"])
    button(page, "Last").click()
    expect(page.locator(GRID)).to_contain_text("and 9,940 more")
    assert page.locator("[data-token]").count() < 500
    assert len(page.url) < 8000
    page.get_by_role("textbox").fill("a" * 100_001)
    expect(page.get_by_role("alert")).to_contain_text("100,001 characters")
    assert len(page.get_by_role("textbox").input_value()) == 100_001
