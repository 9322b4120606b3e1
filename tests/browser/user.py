"""A user of either host in either browser, who finds things by what they say."""

import json

from tests.browser.firefox import RIGHT

KEYS = {"ArrowRight": RIGHT, "Escape": "\ue00c", "\n": "\ue006"}
#: The middle of the last element that is on screen, enabled and not covered, once it holds still.
PLACE = """async (selector, text) => {
  const find = () => [...document.querySelectorAll(selector)].findLast(each =>
    each.checkVisibility({ visibilityProperty: true }) && !each.disabled
    && !each.closest('[data-stale]:not([data-stale=false])')
    && (!text || each.innerText.split('\\n').some(line => line.trim() === text)));
  for (let last, tries = 0; tries < 500; tries++) {
    const found = find();
    found?.scrollIntoView({ block: 'nearest' });
    const box = found?.getBoundingClientRect();
    const now = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    if (now && String(now) === last && found.contains(document.elementFromPoint(...now))) return last;
    last = String(now);
    await new Promise(resolve => setTimeout(resolve, 100));
  }
}"""


class User:
    def __init__(self, browser, base):
        self.browser, self.base = browser, base

    def open(self, path):
        self.browser.open(self.base + path)

    def click(self, text="", selector="button, a, label"):
        place = self.browser.value(f"({PLACE})({json.dumps(selector)}, {json.dumps(text)})")
        assert place, (text, selector)
        self.browser.click(*map(int, place.split(",")))

    def type(self, selector, text):
        self.click(selector=selector)
        for key in text:
            self.press(key)

    def press(self, key):
        self.browser.press(KEYS.get(key, key) if hasattr(self.browser, "send") else key)

    def sees(self, text):
        self.browser.until(f"document.body?.innerText.replace(/\\s+/g, ' ').includes({json.dumps(text)})")

    def has(self, selector):
        self.browser.until(f"document.querySelector({json.dumps(selector)})")

    def address(self, holding):
        self.browser.until(f"location.search.includes({json.dumps(holding)})")
        return self.browser.value("location.href").removeprefix(self.base)


class Chromium:
    """A Playwright page, with the few methods that our Firefox has."""

    def __init__(self, page):
        self.open, self.value, self.until = page.goto, page.evaluate, page.wait_for_function
        self.click, self.press = page.mouse.click, page.keyboard.press
