"""A long text in pages. A page is a few parts, and a link names a part, so it fits pages of any size."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from mergelab.identity import remembered
from tokenizer.settings import Settings
from tokenizer.text.words import normalized, split_words, without_special

#: A part holds up to this many words, and fewer if they are long.
PART_WORDS, PART_LETTERS = 10, 60
PARTS_A_PAGE = 6
#: A word longer than this has pages of its own.
PAGE_LETTERS = PARTS_A_PAGE * PART_LETTERS


@dataclass(frozen=True)
class Page:
    #: The number of its first part, from 1, and the positions of its words in the text.
    part: int
    words: range
    #: For one very long word: which stretch of it this is, from 0, and of how many.
    stretch: tuple[int, int] = (0, 1)


@dataclass(frozen=True)
class Text:
    typed: str
    words: list[str]
    #: The positions of the words that start a new line.
    line_starts: frozenset[int]
    pages: list[Page]

    def page_with(self, part: int) -> Page:
        return next(page for page in reversed(self.pages) if page.part <= part)


@remembered(16)
def paged(typed: str, settings: Settings, parts_a_page: int = PARTS_A_PAGE) -> Text:
    words = split_words(typed, settings)
    pages = list(_pages(words, PARTS_A_PAGE)) or [Page(1, range(0))]
    if len(pages) > 1:  # a sentence stays whole, even where pages are smaller
        pages = list(_pages(words, parts_a_page))
    return Text(typed, words, frozenset(_line_starts(typed, words, settings)), pages)


def _pages(words: list[str], parts_a_page: int) -> Iterator[Page]:
    page, number = None, 1
    for part in _parts(words):
        stretches = -(-len(words[part.start]) // PAGE_LETTERS)
        if page and (stretches > 1 or number - page.part == parts_a_page):
            yield page
            page = None
        if stretches > 1:
            yield from (Page(number + at, part, (at, stretches)) for at in range(stretches))
        else:
            page = Page(page.part, range(page.words.start, part.stop)) if page else Page(number, part)
        number += stretches
    if page:
        yield page


def _parts(words: list[str]) -> Iterator[range]:
    start, ends = 0, [0, *accumulate(map(len, words))]
    for index in range(1, len(words)):
        if index - start == PART_WORDS or ends[index + 1] - ends[start] > PART_LETTERS:
            yield range(start, index)
            start = index
    if words:
        yield range(start, len(words))


def _line_starts(typed: str, words: list[str], settings: Settings) -> Iterator[int]:
    parts = without_special(typed, settings)
    text = "".join(part if special else normalized(part, settings) for part, special in parts)
    end = 0
    for index, word in enumerate(words):
        start = text.index(word, end)
        if index and "\n" in text[end - 1 : start]:
            yield index
        end = start + len(word)
