"""What a comparison shows, in a sentence. A claim is made only where the numbers bear it out."""

from collections.abc import Sequence

from mergelab.i18n import h
from mergelab.views.comparison.series import Series
from mergelab.views.html import Html, join
from mergelab.views.plot import Finding


def fewest(series: Sequence[Series]) -> Finding:
    """A baseline is no rival: whole words always take one token each, by knowing few."""
    rivals = sorted(
        [each for each in series if not each.is_baseline] or series, key=lambda each: each.score.tokens
    )
    best, worst = rivals[0], rivals[-1]
    if len(rivals) == 1:
        return shortening(best)
    sizes = {each.score.vocabulary for each in rivals}
    facts = {"name": best.label, "value": _per_word(best), "size": min(sizes)}
    where = "equal" if len(sizes) == 1 else "unequal"
    if best.score.tokens == worst.score.tokens:
        return Finding(h(f"finding.level.{where}", **facts))
    leaders = [each.label for each in rivals if each.score.tokens == best.score.tokens]
    more = percent(worst.score.tokens / best.score.tokens - 1)
    title = h(f"finding.fewest.{where}", **facts | {"name": join(leaders, ", "), "n": len(leaders)})
    flattered = h("finding.flattered") if 100 * best.score.unknown_words > best.score.words else None
    shorter = [
        h("finding.baseline", name=each.label, share=percent(each.score.unknown_words / each.score.words))
        for each in series
        if each.is_baseline and each.score.tokens < best.score.tokens
    ]
    caveat = shorter[0] if shorter else flattered
    return Finding(title, join([h("finding.most", name=worst.label, more=more), caveat], " "))


def shortening(series: Series) -> Finding:
    if len(series.curve) < 2:
        return Finding(h("finding.one", name=series.label, value=_per_word(series)))
    first, last = series.curve[0], series.curve[-1]
    start, end = (f"{point.tokens_per_word:.2f}" for point in (first, last))
    facts = {"name": series.label, "start": start, "end": end}
    sizes = h("finding.sizes", small=first.vocabulary, large=last.vocabulary)
    if float(end) >= float(start):
        return Finding(h("finding.not_shorter", **facts), sizes)
    middle = (first.tokens + last.tokens) / 2
    early = next(point.vocabulary for point in series.curve if point.tokens <= middle) - first.vocabulary
    added = last.vocabulary - first.vocabulary
    detail = h("finding.early", early=early, added=added) if 2 * early < added else sizes
    return Finding(h("finding.shorter", **facts), detail)


def unknown(series: Sequence[Series]) -> Finding:
    lacking = sorted(
        (each for each in series if each.score.unknown_words), key=lambda each: -each.score.unknown_words
    )
    if not lacking:
        return Finding(h("finding.all_known"))
    worst = lacking[0].score
    names = [each.label for each in lacking if each.score.unknown_words == worst.unknown_words]
    facts = {"name": join(names, ", "), "share": percent(worst.unknown_words / worst.words)}
    if len(names) == len(series):
        return Finding(h("finding.unknown.all", **facts))
    return Finding(
        h("finding.unknown.only" if len(names) == len(lacking) else "finding.unknown.most", **facts)
    )


def cautions(series: Sequence[Series]) -> list[Html]:
    """What makes a result differ from the one that a reader would assume."""
    floors = {each.settings.min_count for each in series if each.settings and _is_wordpiece(each)}
    others = [each for each in series if each.settings and each.settings.min_count > 1]
    return [
        h("curve.not_bert" if least > 1 else "curve.not_bert_bare", least=least) for least in sorted(floors)
    ] + [
        h("compare.floor", name=each.title, least=each.settings.min_count)
        for each in others
        if each.settings and not (each.is_baseline or _is_wordpiece(each))
    ]


def percent(share: float) -> str:
    """Never 0% for something, nor 100% for less than everything."""
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{round(100 * share, 1):g}%"


def _is_wordpiece(series: Series) -> bool:
    return bool(series.settings and series.settings.traits.favours_rare_pairs) and not series.is_baseline


def _per_word(series: Series) -> str:
    return f"{series.score.tokens_per_word:.2f}"
