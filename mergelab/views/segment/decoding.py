"""Joining tokens back into the text, and what is lost against the text as it was typed."""

import unicodedata

from mergelab.i18n import h, t
from mergelab.views.html import Html, el, join
from mergelab.views.segment.lineup import Lineup
from mergelab.views.segment.rows import cuts, method_label
from mergelab.views.token_row import token_row
from tokenizer.text.display import visible
from tokenizer.text.words import normalized, split_words

ORDER = ("bpe", "wordpiece", "likelihood", "unigram", "mixed", "char", "word", "bytes")
#: Of a longer text, the place where it first differs is shown.
MOST_SHOWN, LEAD = 120, 30
#: More tokens than this are left to the rows.
MOST_TOKENS = 30


def decoding(lineup: Lineup, typed: str, names: tuple[str, ...] = ORDER) -> Html:
    if not lineup.settings.keeps_spaces:  # the Enter after a sentence is no part of it
        typed = typed.rstrip()
    words = split_words(typed, lineup.settings)
    head = el("div.decoding-row", el("b", t("decode.typed")), el("div", _excerpt(typed, 0, "bdi.typed")))
    note = el("p.help", h("decode.long")) if len(typed) > MOST_SHOWN else None
    rows = [_row(lineup, name, words, typed) for name in names if name in lineup.methods]
    return el("div.sheet.decoding", note, head, rows)


def losses(typed: str, decoded: str, prepared: str, *, unknown: bool) -> list[str]:
    """Why `decoded` is not what was typed. `prepared` is the text once it is normalised.

    >>> losses("It's", "it ' s", "it's", unknown=False)
    ['case', 'added']
    """
    if decoded == typed:
        return []
    found = ["letters"] if unknown else []
    if prepared != typed:
        found.append("form" if prepared == unicodedata.normalize("NFC", typed) else "case")
    before, after = len(prepared.split()), len(decoded.split())
    if before != after:
        found.append("added" if after > before else "spaces")
    if prepared.count("\n") != decoded.count("\n") or (before == after and _gaps(prepared) != _gaps(decoded)):
        found.append("layout")
    return found or ["form"]


def _gaps(text: str) -> str:
    return "".join(filter(str.isspace, text))


def _row(lineup: Lineup, name: str, words: list[str], typed: str) -> Html:
    method, found = lineup.methods[name], cuts(lineup, name, typed)
    tokens = [token for word in words for token in found[word].tokens]
    decoded, unknown = method.decode(tokens), any(cut.unknown for cut in found.values())
    lost = losses(typed, decoded, normalized(typed, lineup.settings), unknown=unknown)
    badges = [el("span.badge.bad", t(f"decode.lost.{each}")) for each in lost]
    differs = _first_difference(typed, decoded) if lost else 0
    return el(
        "div.decoding-row",
        el("div", method_label(name), el("small", h(f"decode.marker.{_marker(lineup, name)}"))),
        el(
            "div",
            token_row(method.chips, tokens) if len(tokens) <= MOST_TOKENS else None,
            _excerpt(decoded, differs, "bdi.decoded"),
        ),
        el("div", join(badges or [el("span.badge.good", t("decode.whole"))], " ")),
        data_method=name,
    )


def _first_difference(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def _marker(lineup: Lineup, name: str) -> str:
    if lineup.settings.keeps_spaces:
        return "gpt2"
    model = lineup.subwords.get(name)
    return model.settings.word_marker if model else {"char": "none"}.get(name, name)


def _excerpt(text: str, around: int, selector: str) -> Html:
    start = around - LEAD if around + LEAD > MOST_SHOWN and len(text) > MOST_SHOWN else 0
    shown = " ".join(map(visible, text[start : start + MOST_SHOWN].split(" ")))
    return el(selector, "…" if start else None, shown, "…" if start + MOST_SHOWN < len(text) else None)
