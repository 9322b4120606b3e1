"""What the Real models page looks at closely: a tokenizer, a page of the text, and one of its words."""

from dataclasses import dataclass

from mergelab.views.models.loaded import Shown
from mergelab.views.models.paging import PAGE_BYTES, Page, Spread, pages_of, spread
from mergelab.views.models.stages import RULES_AT_ONCE
from pages.host.session import current

LARGEST = 10**9


@dataclass(frozen=True)
class Focus:
    shown: Shown
    text: str
    laid: Spread
    pages: list[Page]
    page: Page
    #: Of the word, among all of this tokenizer's.
    index: int | None


def focus(shown: Shown, text: str, detail: str) -> Focus:
    view = current()
    if detail == "first" and view.given("rank") is None:  # in older links, `part` is a page of rules
        view.set("rank", (view.number("part", 1, LARGEST, least=1) - 1) * RULES_AT_ONCE + 1)
        view.set("part", None)
    pages = pages_of(text, PAGE_BYTES // 3 if view.presenting or view.large_type else PAGE_BYTES)
    part = view.number("part", 1, LARGEST, least=1)
    page = next(page for page in reversed(pages) if page.part <= part)
    laid = spread(shown, text)
    return Focus(shown, text, laid, pages, page, _word(laid, page, detail))


def _word(laid: Spread, page: Page, detail: str) -> int | None:
    """The one that the address names, or that holds its token. Otherwise the page's with most steps."""
    view, words, on_page = current(), laid.found.words, laid.words_on(page)
    word, token = view.given("word"), view.given("token") if detail == "tree" else None
    everywhere = [*on_page, *range(len(words))] if word or token else []
    named = [at for at in everywhere if words[at].word == word]
    holding = (at for at in named + everywhere if any(each.text == token for each in words[at].tokens))
    busiest = max(on_page, key=lambda at: len(words[at].steps), default=None)
    usual = named[0] if named else busiest
    return next(holding, usual) if token else usual
