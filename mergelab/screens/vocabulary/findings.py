"""What each chart shows, in a sentence. A claim is made only where the numbers bear it out."""

from collections.abc import Mapping, Sequence
from statistics import mean
from typing import NamedTuple

from mergelab.i18n import h
from mergelab.views.chips import algorithm_label
from mergelab.views.html import Child, Html, el
from tokenizer.measuring.heldout import Point


class Finding(NamedTuple):
    title: Html
    detail: Html | None = None


def figure(finding: Finding, *body: Child) -> Html:
    return el("section.plot", el("h2", finding.title), el("p.detail", finding.detail), *body)


def shortening(algorithm: str, curve: Sequence[Point]) -> Finding:
    first, last = curve[0], curve[-1]
    start, end = (f"{point.tokens_per_word:.2f}" for point in (first, last))
    facts = {"name": algorithm_label(algorithm), "start": start, "end": end}
    sizes = {"small": first.size, "large": last.size}
    if float(end) >= float(start):
        return Finding(h("finding.not_shorter", **facts), h("finding.sizes", **sizes))
    middle = (first.tokens_per_word + last.tokens_per_word) / 2
    early = next(point.size for point in curve if point.tokens_per_word <= middle) - first.size
    added = last.size - first.size
    detail = (
        h("finding.early", early=early, added=added) if 2 * early < added else h("finding.sizes", **sizes)
    )
    return Finding(h("finding.shorter", **facts), detail)


def unknown(algorithm: str, curve: Sequence[Point], words: Sequence[Point]) -> Finding:
    """Whole words get a vocabulary at least as large, if the corpus has that many."""
    pieces, name = curve[-1], algorithm_label(algorithm)
    whole = next((point for point in words if point.size >= pieces.size), words[-1])
    detail = h("finding.compared", words=whole.size, tokens=pieces.size, name=name)
    if not (whole.unknown or pieces.unknown):
        return Finding(h("finding.all_known", name=name), detail)
    shares = {"whole": percent(whole.unknown), "pieces": percent(pieces.unknown)}
    return Finding(h("finding.unknown", name=name, **shares), detail)


def word_lengths(common: Sequence[int], rare: Sequence[int]) -> Finding:
    """From the tokens of the commonest words and of as many of the rarest. No `rare` if none is rarer."""
    if not rare:
        return Finding(h("finding.equally_often"), h("finding.average", length=f"{mean(common):.1f}"))
    short, long = f"{mean(common):.1f}", f"{mean(rare):.1f}"
    claim = "finding.frequent_short" if float(short) < float(long) else "finding.frequent_not_short"
    return Finding(h(claim), h("finding.lengths", n=len(common), common=short, rare=long))


def makeup(kinds: Mapping[str, int]) -> Finding:
    largest, size = max(kinds, key=kinds.__getitem__), sum(kinds.values())
    return Finding(h(f"finding.kind.{largest}", n=kinds[largest], size=size), h("makeup.final", **kinds))


def percent(share: float) -> str:
    """Never 0% for something, nor 100% for less than everything."""
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{round(100 * share, 1):g}%"
