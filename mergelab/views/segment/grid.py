"""The table of the Segment page: a column for each word and a row for each tokenizer."""

from collections import Counter
from collections.abc import Sequence

from mergelab.i18n import h, t
from mergelab.identity import remembered
from mergelab.views.chips import word_label
from mergelab.views.html import Html, action, el, join, scroller
from mergelab.views.segment.lineup import Lineup, Method
from mergelab.views.token_row import token_row
from mergelab.views.watch import why_unknown
from tokenizer.algorithms import ALGORITHMS
from tokenizer.text.words import split_words

#: A part of the text holds up to this many words, and fewer if they are long.
MOST_WORDS, MOST_LETTERS = 10, 60
SIGNS = {"seen": "good", "built": "built", "unknown": "bad", "position": "bad"}


def parts(words: list[str]) -> list[list[str]]:
    found: list[list[str]] = []
    letters = 0
    for word in words:
        if not found or len(found[-1]) == MOST_WORDS or letters + len(word) > MOST_LETTERS:
            found.append([])
            letters = 0
        found[-1].append(word)
        letters += len(word)
    return found


@remembered(256)
def totals(lineup: Lineup, text: str) -> dict[str, tuple[int, int]]:
    """For the whole text. Kept, so that turning a page of a long text does not count it again."""
    counted = Counter(split_words(text, lineup.settings))
    return {name: method.totals(counted) for name, method in lineup.methods.items()}


def grid(lineup: Lineup, words: list[str], sums: dict[str, tuple[int, int]], chosen: str | None) -> Html:
    headings = [_heading(lineup, index, word, word == chosen) for index, word in enumerate(words)]
    return _table(headings, [_row(method, words, *sums[name]) for name, method in lineup.methods.items()])


def plain_grid(lineup: Lineup, words: list[str], names: Sequence[str]) -> Html:
    """Some of the rows, with nothing to click."""
    methods = [lineup.methods[name] for name in names]
    headings = [el("th", word_label(word), scope="col") for word in words]
    return _table(headings, [_row(method, words, *method.totals(Counter(words))) for method in methods])


def _table(headings: list[Html], rows: list[Html]) -> Html:
    corner = [el("th", t(f"segment.column.{name}"), scope="col") for name in ("method", "tokens", "unknown")]
    return scroller(
        "div.lineup",
        t("segment.table"),
        el("table", el("thead", el("tr", corner, headings)), el("tbody", rows)),
    )


def method_label(name: str) -> Html:
    colour = "bpe" if name == "bytes" else name if name in ALGORITHMS else ""
    return el(f"b.{'name' * bool(colour)}.{colour}", t(f"method.{name}"))


def _heading(lineup: Lineup, index: int, word: str, chosen: bool) -> Html:
    kind, reason = lineup.kind(word), None
    if kind in ("unknown", "position"):
        name = "bpe" if kind == "unknown" else lineup.stumped(word)[0]
        reason = why_unknown(lineup.models[name].segment(word, "merges"), lineup.models[name].knows)
    names = ", ".join(t(f"method.{name}") for name in lineup.stumped(word)) if kind == "position" else ""
    attributes = {
        "aria_pressed": str(chosen).lower(),
        "title": t("segment.replay"),
        "data_reveal": ".st-key-details",
    }
    button = action(
        "button.choice", "word", index, word_label(word), el("span.go", "▸", aria_hidden="true"), **attributes
    )
    badge = el(f"span.badge.{SIGNS[kind]}", t(f"segment.kind.{kind}", names=names), data_kind=kind)
    return el("th", join([button, badge], " "), el("p.reason", reason) if reason else None, scope="col")


def _row(method: Method, words: list[str], tokens: int, unknown: int) -> Html:
    cells = []
    for word in words:
        found = method.segment(word)
        ids = [method.id_of(token) for token in found.tokens[:60]]
        flag = el("span.flag", h("segment.lacks")) if method.name == "mixed" and found.faults else None
        cells.append(el("td", token_row(method.chips, found.tokens, ids), flag))
    name = el("th", method_label(method.name), el("small", h(f"method.how.{method.name}")), scope="row")
    counts = el("td.total", tokens), el(f"td.total.{'some' * bool(unknown)}", unknown)
    return el("tr", name, counts, cells, data_method=method.name)
