from playwright.sync_api import expect

from tests.browser.screen import button, press


def test_vocabulary(visit):
    page = visit("/vocabulary?corpus=classic", ready="[data-chart=makeup] svg")
    expect(page.locator(".st-key-growth")).to_contain_text("base symbols 4, pieces 3, whole words 2")
    page.get_by_role("textbox", name="Find a token").fill("est")
    expect(page.locator(".token-browser tbody tr")).to_have_count(3)
    page.locator(".token-browser .of-token [data-token=est]").click(force=True)
    expect(page.locator(".ancestry .tree [data-token]")).to_have_text(["est", "es", "e", "s", "t"])
    button(page, "Use the everyday corpus").click()
    expect(page.locator(".found")).to_contain_text("1 token", timeout=90_000)
    expect(page.locator(".found [data-token]").first).to_have_text("the</w>", timeout=90_000)
    expect(page.locator("[data-chart=tokens_per_word] .mark-line path")).to_have_count(6)
    page.get_by_text("Test on my own text").click()
    page.get_by_role("textbox", name="Text that training").fill("three new words")
    press(page, "Control+Enter")
    expect(page.locator(".st-key-curves")).to_contain_text("the 3 words that you pasted", timeout=90_000)
