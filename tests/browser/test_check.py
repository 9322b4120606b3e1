from playwright.sync_api import expect

from tests.browser.screen import at_step, button, dictionary, pick, press


def submit(page, text):
    page.get_by_role("textbox", name="Your merges").fill(text)
    button(page, "Check").click()


def test_an_old_link_is_judged_replayed_and_corrected(visit):
    page = visit("/compare?homework=s%2Bt%0A(e,+st)%0Ane", ready=".verdict")
    assert "/check" in page.url
    expect(page.locator("[data-verdict]")).to_have_text(["✓ tied for best", "✓ best", "✕ not the best"])
    expect(page.locator(".working").last).to_contain_text("l + o5 in low + 2 in lower = 7")
    page.get_by_text("Strict, like").click()
    expect(page.locator(".ruling")).to_have_text("✕ Wrong at merge 1")

    button(page, "Replay my merges").click()
    expect(page.locator(".forced-merge")).to_have_count(2)
    press(page, "End")
    at_step(page, 3)
    assert dictionary(page) == "l o w / l o w e r / ne w est / w i d est"
    button(page, "Check my merges").click()
    expect(page.get_by_role("textbox", name="Your merges")).to_have_value("s+t\n(e, st)\nne")

    submit(page, "e s\nl + o + w")
    expect(page.locator(".notice.warning")).to_contain_text("No verdictLine 2")
    expect(page.locator(".verdict")).to_have_count(0)
    pick(page, "Corpus", "hug, pug")
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": "g s\r\n".encode("utf-16")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".ruling")).to_have_text("✕ Wrong at merge 1")
    button(page, "Use these settings").first.click()
    expect(page.locator(".ruling")).to_have_text("✓ Right: 1 of 1 merge")
    button(page, "Back to typing").click()
    expect(page.get_by_role("textbox", name="Your merges")).to_have_value("e s\nl + o + w")
