"""The Real models page's rows: a page of the text under each tokenizer."""

from collections.abc import Iterator, Sequence

from mergelab.i18n import h, t
from mergelab.views.chips import word_label
from mergelab.views.html import Html, action, el, join
from mergelab.views.models.loaded import Shown
from mergelab.views.models.paging import Page, Spread, spread
from mergelab.views.rows import Row, Word
from tokenizer.algorithms import ALGORITHMS

MOST_DROPPED = 24


def row(each: Shown, text: str, page: Page, *, current: bool = False, chosen: str | None = None) -> Row:
    """A click on a word sends its number and the tokenizer's name, and one on the label only the name."""
    laid = spread(each, text)
    name = action("button.plain", "model", each.name, name_label(each), aria_pressed=str(current).lower())
    label = join([name, el("small", h("models.size", kind=_kind(each), n=each.size))])
    words = list(_words(each, laid, text, page, chosen))
    return Row(each.name, label, each.chips, words, len(laid.found.ids), laid.unknown, current=current)


def name_label(each: Shown) -> Html:
    return el(f"b.name.{each.kind}" if each.kind in ALGORITHMS else "b", each.title)


def cautions(each: Shown, text: str) -> list[Html]:
    """What the row does not show by itself."""
    found = spread(each, text).found
    notes = [h(f"models.note.{found.untraced}")] if found.untraced else []
    if found.dropped:
        more = len(found.dropped) - MOST_DROPPED
        listed = [each.chips.row(found.dropped[:MOST_DROPPED]), h("list.more", n=more) if more > 0 else None]
        notes.append(h("models.note.dropped", tokens=join(listed, " ")))
    return [el("p.help", name_label(each), ": ", note) for note in notes]


def pager(pages: Sequence[Page], page: Page) -> Html | None:
    if len(pages) < 2:
        return None
    at = pages.index(page)
    buttons = turner("part", [each.part for each in pages], at)
    return el("div.choices", buttons, el("span.aside", h("models.page", number=at + 1, n=len(pages))))


def turner(name: str, values: Sequence[int], at: int) -> list[Html]:
    """Buttons whose action sends the value of the page to turn to."""
    last = len(values) - 1
    moves = {"first": 0, "back": max(at - 1, 0), "next": min(at + 1, last), "last": last}
    return [
        action("button.choice", name, values[to], t(f"turn.{move}"), data_key=move, disabled=to == at)
        for move, to in moves.items()
    ]


def about(each: Shown, laid: Spread, index: int) -> Html:
    """The word, and how many tokens it takes."""
    word = laid.found.words[index]
    said = h("models.about", name=name_label(each), n=len(word.tokens))
    return el("p.about", el("b", word_label(word.word)), " ", el("span", said))


def remarks(laid: Spread, index: int) -> list[Html]:
    """Why the word has no steps, and what the model did to it besides them."""
    found = laid.found
    role, codes = found.roles[index], found.remarks[index]
    untraced = [] if has_steps(laid, index) else [h(f"models.role.{role}")]
    others = [
        join([h(f"models.remark.{code}"), h("models.option", option=code)], " ")
        for code in codes
        if (role, code) != ("whole", "ignore_merges")
    ]
    return [el("p.notice", note) for note in untraced + others]


def has_steps(laid: Spread, index: int) -> bool:
    return laid.found.roles[index] == "word" and bool(laid.found.words[index].symbols)


def _kind(each: Shown) -> str:
    return t(f"models.kind.{each.kind}") if each.kind in ALGORITHMS else each.kind


def _words(each: Shown, laid: Spread, text: str, page: Page, chosen: str | None) -> Iterator[Word]:
    found, on_page, before = laid.found, laid.tokens_on(page), None
    for index in laid.words_on(page):
        tokens = slice(max(on_page.start, laid.firsts[index]), min(on_page.stop, laid.firsts[index + 1]))
        start, end = span = laid.spans[index]
        word = found.words[index].word
        breaks = before is not None and not word.isspace() and "\n" in text[before:start]
        if not word.isspace():
            before = end
        yield Word(
            found.pieces[tokens],
            found.ids[tokens],
            span,
            f"{index} {each.name}",
            chosen=word == chosen,
            starts_line=breaks,
        )
