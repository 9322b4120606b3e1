"""A long text in pages, and where each tokenizer's words lie in it.

Every tokenizer reads the whole text, so its tokens do not depend on the page. Each has words of its own,
which are found again in the text by their bare letters.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from mergelab.identity import remembered
from mergelab.work import Identified, Task, Work
from tokenizer.encoding.explanation import Explanation
from tokenizer.encoding.segmenting import Segmented
from tokenizer.protocols import Model, Progress
from tokenizer.text.tokens import START

#: A page is measured in bytes, because a tokenizer may need a token for each.
PAGE_BYTES = 420
#: A longer word may be spread over several pages.
WHOLE_WORD = 60
#: How many letters a tokenizer may drop before we no longer look for its next word.
REACH = 24
#: A text of up to this many characters is cut as the screen is drawn. A longer one is a task.
SHORT_TEXT = 600

#: A page is a few of these parts, each of which ends with a word if it can.
PART = re.compile(rf".{{1,{WHOLE_WORD}}}(?:\Z|(?<=\S)(?=\s))|.{{1,{WHOLE_WORD}}}", re.DOTALL)


@dataclass(frozen=True)
class Page:
    """Where it starts and ends in the text. A link names a place, so it fits pages of any size."""

    start: int
    end: int


@dataclass(frozen=True)
class Spread:
    """A tokenizer's explanation of a text, laid over the text."""

    found: Explanation
    #: For each word: where it starts and ends in the text. And the number of its first token.
    spans: list[tuple[int, int]]
    firsts: list[int]
    #: For each token, its place in the text, in rising order.
    places: list[int]
    unknown: int

    def tokens_on(self, page: Page) -> range:
        return range(bisect_left(self.places, page.start), bisect_left(self.places, page.end))

    def words_on(self, page: Page) -> range:
        if not (tokens := self.tokens_on(page)):
            return range(0)
        return range(bisect_left(self.firsts, tokens.start + 1) - 1, bisect_left(self.firsts, tokens.stop))


@remembered(16)
def pages_of(text: str, *, large: bool = False) -> list[Page]:
    """Pages for `large` type hold less, but a text that fits one ordinary page stays whole."""
    most = PAGE_BYTES // 3 if large and len(text.encode(errors="replace")) > PAGE_BYTES else PAGE_BYTES
    pages: list[Page] = []
    size = 0
    for part in PART.finditer(text):
        weight = len(part[0].encode(errors="replace"))
        if pages and size + weight <= most:
            pages[-1] = replace(pages[-1], end=part.end())
            size += weight
        else:
            pages.append(Page(*part.span()))
            size = weight
    return pages or [Page(0, 0)]


def spreads(models: Sequence[Identified[Model]], text: str, work: Work) -> list[Spread]:
    if len(text) <= SHORT_TEXT:
        return [spread(model, text) for model in models]
    return work.results([Task(spread_without_steps, model, text) for model in models])


@remembered(64)
def spread(model: Identified[Model], text: str) -> Spread:
    return _laid_over(model.value.explain(text), text)


def spread_without_steps(model: Identified[Model], text: str, progress: Progress) -> Spread:
    """The steps would be most of its size, and a replay needs those of only one word."""
    found = model.value.explain(text)
    bare = {id(word): replace(word, steps=[]) for word in found.words}
    return _laid_over(replace(found, words=[bare[id(word)] for word in found.words]), text)


def _laid_over(found: Explanation, text: str) -> Spread:
    if found.pieces and not found.words:  # nothing is traced, so all of it is one word
        whole = Segmented(text, [], [], found.pieces, [])
        found = replace(found, words=[whole], roles=["differs"], remarks=[()])
    spans = list(spans_of(text, [word.word for word in found.words]))
    places = [place for word, span in zip(found.words, spans, strict=True) for place in _places(word, *span)]
    firsts = [0, *accumulate(len(word.tokens) for word in found.words)]
    rising = [min(place, len(text) - 1) for place in accumulate(places, max)]
    return Spread(found, spans, firsts, rising, found.unknown)


def spans_of(text: str, words: list[str]) -> Iterator[tuple[int, int]]:
    """Where each of a tokenizer's words starts and ends in the text."""
    bare = "".join(map(_bare, text))
    origin = [place for place, letter in enumerate(text) for _ in _bare(letter)] + [len(text)]
    at = end = 0
    for word in words:
        letters = "".join(map(_bare, word))
        if letters and at < len(bare):
            at = max(at, bare.find(letters, at, at + len(letters) + REACH))
            start, at = origin[at], min(at + len(letters), len(bare))
            end = origin[at - 1] + 1
        else:  # white space
            start, end = end, min(end + len(word), max(end, origin[at]))
        yield start, end


def _places(word: Segmented, start: int, end: int) -> list[int]:
    """A short word stays together. A long one's tokens share its stretch of the text by their length."""
    if len(word.word) <= WHOLE_WORD:
        return [start] * len(word.tokens)
    edges = [0, *accumulate(max(1, len(token.data)) for token in word.tokens)]
    return [start + (end - start) * edge // edges[-1] for edge in edges[:-1]]


@lru_cache(maxsize=1 << 14)
def _bare(letter: str) -> str:
    """What is left of a character after any model's normalising: no case, accent, space or marker."""
    parts = unicodedata.normalize("NFKD", letter).casefold().replace(START, "")
    return "".join(part for part in parts if unicodedata.category(part)[0] not in "CMZ")
