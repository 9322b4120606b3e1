"""The training loop: find the best pair, merge it, write it down, repeat."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from tokenizer.corpus import Corpus
from tokenizer.merging.forcing import Forcing
from tokenizer.merging.index.pairs import PairIndex
from tokenizer.merging.index.shortlist import Shortlist
from tokenizer.merging.log import Merge, MergeLog
from tokenizer.merging.scores import SCORES, below_threshold
from tokenizer.merging.ties import TieRule
from tokenizer.settings import Settings
from tokenizer.text.symbols import lay_out

#: Called with the merges made so far and the most that may be made.
Progress: TypeAlias = Callable[[int, int], None]


def train(
    corpus: str | Mapping[str, int] | Corpus, *, progress: Progress | None = None, **options: Any
) -> MergeLog:
    """Train on running text or on words with counts. The options are the fields of `Settings`.

    >>> [event.token for event in train("low low lower", marker="none", merges=2).events]
    ['lo', 'low']
    """
    settings = Settings(**options)
    words = (corpus if isinstance(corpus, Corpus) else Corpus(corpus)).words(settings)
    log = learn(words, settings, progress)
    if log.dropped:
        raise log.dropped_error(log.dropped[0])
    return log


def learn(words: dict[str, int], settings: Settings, progress: Progress | None = None) -> MergeLog:
    """Learn merges from counted words. A forced merge that cannot be made ends up in `log.dropped`."""
    symbols = lay_out(words, settings)
    budget, stop = settings.budget(len(symbols.alphabet))
    tokens = list(symbols.tokens)
    index = PairIndex(symbols, budget)
    score = SCORES[settings.algorithm]
    shortlist = Shortlist(index, score, settings.min_count)
    tie_rule = TieRule(settings.tie, tokens)
    forcing = Forcing(settings, tokens)
    merges: list[Merge] = []

    while len(merges) < budget:
        best = shortlist.best()
        if not len(best):
            stop = "no_pairs"
            break
        forced = forcing.pair(index)
        pair = tie_rule.winner(index, best) if forced is None else forced
        value = score.value(index, pair)
        if forced is None and below_threshold(settings.algorithm, value, settings.min_gain):
            stop = "min_gain"
            break

        left, right = index.parts(pair)
        counts = int(index.pair_counts[pair]), int(index.token_counts[left]), int(index.token_counts[right])
        replaced = index.merge(pair)
        tokens.append(tokens[left].join(tokens[right]))
        merges.append(Merge(pair, left, right, *counts, replaced, value, len(best), forced is not None))
        if progress:
            progress(len(merges), budget)

    return MergeLog(settings, words, symbols, tokens, merges, index.finish(), stop)
