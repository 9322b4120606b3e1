"""The main journey, from the same code, with and without a server, in Chromium and in Firefox."""

import pytest

from tests.browser.firefox import COMMAND, firefox
from tests.browser.user import Chromium, User


@pytest.fixture(params=["chromium", "firefox"])
def user(request, base, tmp_path, unavailable):
    if request.param == "chromium":
        yield User(
            Chromium(request.getfixturevalue("visit")("data:text/html,<p>.", ready="p", stranger=True)),
            base,
        )
    elif not COMMAND:
        unavailable("Firefox is not installed")
    else:
        with firefox(tmp_path) as browser:
            yield User(browser, base)
            assert [
                url
                for url in browser.requests
                if not url.startswith((base.rpartition("/app")[0] or base, "blob:", "data:"))
            ] == []


def test_from_a_link_to_ones_own_text_and_on_through_the_pages(user):
    user.open("/compare?corpus=hug&step=1&lang=en")
    user.sees("1 of 3 merges")
    user.click("Merges")
    user.sees("0 of 3 merges")
    user.click("Use my own text")
    user.type("[role=dialog] textarea, dialog textarea", "hug 10\npug 5\npun 12\nbun 4")
    user.click("Train on this")
    user.sees("31 in all")
    user.click(selector="[data-action=force]")
    user.has(".candidate .badge.forced")
    user.press("ArrowRight")
    user.has("[data-step='1']")
    link = user.address("step=1")
    assert "force=" in link and "data=" in link

    user.open(link)
    user.has("[data-step='1']")
    user.click("Segment")
    user.sees("a word it has never seen")
    user.has("[data-method=bpe]")
    user.type("textarea[data-input=text]", " mug")
    user.address("mug")
    user.has(".chip.unknown")
    user.click("Check")
    user.type("textarea[placeholder^='h u']", "p u")
    user.click("Check", "button")
    user.sees("Right: 1 of 1 merge")
    user.click("Lessons")
    user.click(selector="[data-option][data-right]")
    user.has(".lesson[data-verdict=right]")
    user.click("Lecture")
    user.click("Start")
    user.has("[data-slide='1']")
    user.has(".lesson[data-withheld]")
    user.press("ArrowRight")
    user.has(".lesson:not([data-withheld])")
    user.press("Escape")
    user.click("Practice")
    user.click("Skip")
    user.sees("Question 2")
    user.click("Share")
    user.click("QR code for phones")
    user.sees("Only this machine can open this address")
    user.has(".qr svg path")
    user.press("Escape")
    user.click("한국어")
    user.sees("직접 풀 수 있을까")
