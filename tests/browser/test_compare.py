import pytest
from playwright.sync_api import expect

from tests.browser.screen import at_step, button, chips, choose, dictionary, pick, press


def table(page):
    return [" ".join(row.split()) for row in page.locator(".numbers tbody tr").all_inner_texts()]


def test_the_reference_moment_is_one_click_away(visit):
    page = visit("/compare?corpus=hug&tie=largest")
    button(page, "Show the clearest example").click()
    at_step(page, 6)
    assert dictionary(page) == "low / low e r / new est / w i d est"
    assert chips(page.locator(".side2 .ranked")) == ["e r", "w i", "i d", "low e", "new est", "d est"]
    expect(page.locator("[data-chart=ranks] .mark-rule line")).to_have_count(6)
    button(page, "table").click()
    assert table(page) == [
        "new est 6 6 9 1/9 0.1111 1 5",
        "w i 3 3 3 1/3 0.3333 2 2",
        "i d 3 3 3 1/3 0.3333 2 2",
        "d est 3 3 9 1/9 0.1111 2 5",
        "low e 2 7 2 1/7 0.1429 5 4",
        "e r 2 2 2 1/2 0.5 5 1",
    ]
    assert chips(page.locator(".a-left, .a-right")) == ["new", "est"]
    assert chips(page.locator(".b-left, .b-right")) == ["e", "r"]
    button(page, "scatter").click()
    expect(page.locator("[data-chart=cloud] .mark-text.role-mark text")).to_have_text(
        ["BPE: “new” + “est”", "WordPiece: “e” + “r”"]
    )


def test_choosing_the_other_judges_pair(visit):
    page = visit("/compare?step=6")
    page.locator(".side2 .judge").click()
    expect(page.locator(".sentence")).to_contain_text("You forced e + r here.")
    press(page, "ArrowRight")
    at_step(page, 7)
    assert dictionary(page) == "low / low er / new est / w i d est"


def test_two_runs_of_unequal_length(visit):
    page = visit("/compare?view=runs&min_gain=10")
    pick(page, "The algorithms to compare", "BPE vs Likelihood")
    expect(page.locator(".sentence")).to_contain_text("28.017")
    press(page, "End")
    at_step(page, 10)
    expect(page.locator(".sentence")).to_contain_text("8.485, is not above the threshold of 10")
    expect(page.locator("[data-slot=parting]")).to_contain_text("first part at merge 1")
    assert dictionary(page, "dictionary0") == "low / low e r / newest / widest"
    assert dictionary(page, "dictionary1") == "lo w / lo w e r / ne w est / w id est"
    assert chips(page.locator("[data-slot=shared], [data-slot=only1]")) == ["est lo ne", "st id"]
    page.get_by_text("log-likelihood, step by step").click()
    expect(page.locator("[data-chart=gain]")).to_contain_text("stops at or below 10")


def test_a_large_corpus_shows_its_min_count_and_what_it_does(visit):
    page = visit("/compare?corpus=english&step=990")
    expect(page.locator(".rankings .foot")).to_contain_text("WordPiece leaves out pairs rarer than 44")
    choose(page, "Two runs")
    expect(page.locator(".run")).to_have_count(2)
    page.get_by_text("on real text").click()
    expect(page.locator(".trial tbody tr")).to_have_count(3)
    bare, floored, bpe = map(float, page.locator(".trial tbody td:last-child").all_inner_texts())
    assert bare > 2 * floored > 2 * bpe


@pytest.mark.parametrize("view", ["judges", "runs"])
def test_presenting_asks_first_and_fits_the_screen(visit, view):
    page = visit(f"/compare?corpus=hug&view={view}&step=1&present=true")
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(page.locator(".ask")).to_be_visible()
    expect(page.locator(":is(.sentence, .ranked, .answer):visible")).to_have_count(0)
    press(page, "PageDown")
    expect(page.locator(".sentence")).to_be_visible()
    for shown in page.locator(".entry, .ranked, .controls").all():
        expect(shown).to_be_in_viewport(ratio=0.99)
