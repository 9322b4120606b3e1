"""The Segment page's rows: a page of the text under each tokenizer of the lineup."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from mergelab.i18n import h, t
from mergelab.identity import remembered
from mergelab.views.chips import word_label
from mergelab.views.html import Html, el, join
from mergelab.views.rows import Row, Word, rows
from mergelab.views.segment.lineup import Lineup, Method
from mergelab.views.segment.paging import Page, Text, paged
from mergelab.views.watch import why_unknown
from tokenizer.algorithms import ALGORITHMS
from tokenizer.encoding.segmenting import unknown_positions
from tokenizer.text.tokens import UNKNOWN, Token
from tokenizer.text.words import split_words

#: Rows that wait under "More rows".
MORE = ("mixed", "likelihood")


@dataclass(frozen=True, slots=True)
class Cut:
    """What a word comes to, without the working."""

    tokens: list[Token]
    unknown: list[int]
    #: The bytes that each `[UNK]` stands for.
    lost: list[int]


@remembered(16)
def cuts(lineup: Lineup, name: str, typed: str) -> dict[str, Cut]:
    """Each distinct word. Kept, so that turning a page of a long text does not segment it again."""
    found = {}
    for word in dict.fromkeys(split_words(typed, lineup.settings)):
        done = lineup.methods[name].segment(word)
        lost = [len(done.symbols[fault].data) for fault in done.faults]
        found[word] = Cut(done.tokens, unknown_positions(done), lost)
    return found


def row(lineup: Lineup, name: str, text: Text, page: Page) -> Row:
    """With nothing to click."""
    method, found, counts = lineup.methods[name], cuts(lineup, name, text.typed), Counter(text.words)
    words = [
        _word(method, found[text.words[at]], at, page, at in text.line_starts and at > page.words.start)
        for at in page.words
    ]
    tokens = sum(count * len(found[word].tokens) for word, count in counts.items())
    unknown = sum(count * len(found[word].unknown) for word, count in counts.items())
    label = join([method_label(name), el("small", h(f"method.how.{name}"))])
    return Row(name, label, method.chips, words, tokens, unknown, marked=name == "mixed")


def clickable(plain: Row, text: Text, chosen: str | None, *, replays: bool, current: bool) -> Row:
    """A click sends the row's name and the word's position in the text."""
    words = [
        replace(word, value=f"{plain.name} {word.span[0]}", chosen=text.words[word.span[0]] == chosen)
        for word in plain.words
    ]
    return replace(plain, words=words, tabbed=replays, current=current)


def plain_rows(lineup: Lineup, words: list[str], names: Sequence[str]) -> Html:
    """Some of the rows, for a few words."""
    text = paged(" ".join(words), lineup.settings)
    return rows([row(lineup, name, text, text.pages[0]) for name in names], markers=True)


def method_label(name: str) -> Html:
    colour = "bpe" if name == "bytes" else name if name in ALGORITHMS else ""
    return el(f"b.name.{colour}" if colour else "b", t(f"method.{name}"))


def about(lineup: Lineup, name: str, word: str) -> Html:
    """The word, and in a sentence how one tokenizer fares with it."""
    kind, model, reason = lineup.kind(word), lineup.subwords[name], None
    if kind in ("unknown", "position", "built"):
        found = model.segment(word)
        reason = why_unknown(found, model.knows)
        kind = "stumped" if found.faults else "bytes" if kind == "unknown" else "built"
    hint = el("span.hint", t("segment.about.hint"))
    said = h(f"segment.about.{kind}", name=method_label(name))
    return el(
        "p.about", el("b", word_label(word)), " ", el("span", join([said, reason, hint], " ")), data_kind=kind
    )


def _word(method: Method, cut: Cut, at: int, page: Page, starts_line: bool) -> Word:
    start, end = _stretch(cut, *page.stretch)
    tokens = cut.tokens[start:end]
    unknown = {position - start for position in cut.unknown if start <= position < end}
    ids = [method.id_of(token) for token in tokens]
    return Word(tokens, ids, (at, at + 1), unknown=unknown, starts_line=starts_line)


def _stretch(cut: Cut, number: int, stretches: int) -> tuple[int, int]:
    """The tokens that start in this stretch of the word, so that all rows show the same letters."""
    if stretches == 1:
        return 0, len(cut.tokens)
    lost = iter(cut.lost)
    starts = [0, *accumulate(next(lost, 1) if token == UNKNOWN else len(token.data) for token in cut.tokens)]
    first, end = (bisect_left(starts, starts[-1] * edge / stretches) for edge in (number, number + 1))
    return first, len(cut.tokens) if number + 1 == stretches else end
