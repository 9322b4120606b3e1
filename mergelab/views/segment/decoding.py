"""Joining tokens back into the sentence, and what is lost on the way."""

from mergelab.i18n import h, t
from mergelab.views.html import Html, el, join, table
from mergelab.views.segment.grid import method_label
from mergelab.views.segment.lineup import Lineup, Method
from mergelab.views.token_row import token_row
from tokenizer.text.display import visible
from tokenizer.text.tokens import UNKNOWN

ORDER = ("bpe", "wordpiece", "likelihood", "mixed", "char", "word", "bytes")
MOST_SHOWN = 120


def decoding(lineup: Lineup, words: list[str], names: tuple[str, ...] = ORDER) -> Html:
    original = ("" if lineup.settings.keeps_spaces else " ").join(words)
    rows = [_row(lineup, lineup.methods[name], words, original) for name in names]
    headings = [t(f"decode.column.{name}") for name in ("method", "tokens", "text")]
    return el("div.sheet.panel", table("decoding", t("segment.detail.decode"), headings, rows, words=(1, 2)))


def _row(lineup: Lineup, method: Method, words: list[str], original: str) -> Html:
    tokens = [token for word in words for token in method.segment(word).tokens]
    decoded = method.decode(tokens)
    losses = ["letters"] * (UNKNOWN in tokens)
    if decoded.count(" ") != original.count(" "):
        losses.append("spaces")
    badges = [el("span.badge.bad", t(f"decode.lost.{name}")) for name in losses]
    model = lineup.models.get(method.name)
    marker = model.settings.word_marker if model else {"char": "none"}.get(method.name, method.name)
    marker = "gpt2" if lineup.settings.keeps_spaces else marker
    shown = " ".join(map(visible, decoded[:MOST_SHOWN].split(" "))) + "…" * (len(decoded) > MOST_SHOWN)
    return el(
        "tr",
        el("td", method_label(method.name), el("small", h(f"decode.marker.{marker}"))),
        el("td.words", token_row(method.chips, tokens, most=30)),
        el(
            "td.words",
            el("bdi.decoded", shown),
            el("div", join(badges or [el("span.badge.good", t("decode.whole"))], " ")),
        ),
        data_method=method.name,
    )
