"""What the Segment page looks at closely: a page of the text, one of its words, and a tokenizer."""

from dataclasses import dataclass

from mergelab.views.segment.lineup import Lineup
from mergelab.views.segment.paging import Page, Text
from pages.host.session import current


@dataclass(frozen=True)
class Focus:
    lineup: Lineup
    text: Text
    page: Page
    #: Those on the page.
    words: list[str]
    word: str | None
    method: str


def focus(lineup: Lineup, text: Text) -> Focus:
    """Until the user chooses a word, the longest of those that are new but can be built."""
    view = current()
    page = text.page_with(view.number("part", 1, 10**9, least=1))
    words = text.words[page.words.start : page.words.stop]
    word = view.given("word")
    if word not in words:
        built = [each for each in words if lineup.kind(each) == "built"] if len(words) > 1 else []
        word = max(built or words, key=len, default=None)
    usual = lineup.pruned.algorithm if lineup.pruned and view.prunes else None
    return Focus(lineup, text, page, words, word, view.choice("method", list(lineup.subwords), usual))
