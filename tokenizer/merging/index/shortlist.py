"""Finds the best pairs without scoring those that are too rare to win."""

import numpy as np

from tokenizer.merging.index.pairs import PairIndex
from tokenizer.merging.scoring import Score
from tokenizer.text.symbols import Ints


class Shortlist:
    """The pairs with a count of at least `floor`. A count never rises, so only new pairs can join."""

    def __init__(self, index: PairIndex, score: Score, min_count: int) -> None:
        self._index, self._score, self._min_count = index, score, min_count
        self._lower_floor(int(index.pair_counts[: index.pairs_made].max(initial=0)) + 1)

    def best(self) -> Ints:
        """The candidates that share the best score, or none if no candidate is left."""
        index, score = self._index, self._score
        while True:
            pairs = self._refresh()
            complete = self._floor == self._min_count
            if len(pairs):
                pairs = score.contenders(index, pairs) if score.contenders else pairs
                values = score.of(index, pairs)
                top = values[values.argmax()].item()
                if complete or top - score.slack(top) > score.ceiling(self._floor - 1, index.length):
                    return score.best(index, pairs, values)
            elif complete:
                return pairs
            self._lower_floor(self._floor)

    def _refresh(self) -> Ints:
        index = self._index
        pairs = np.concatenate((self._pairs, np.arange(self._seen, index.pairs_made)))
        self._pairs: Ints = pairs[index.pair_counts.take(pairs) >= self._floor]
        self._seen: int = index.pairs_made
        return self._pairs

    def _lower_floor(self, floor: int) -> None:
        self._floor = max(floor - 1 - floor // 8, self._min_count)
        self._pairs, self._seen = np.zeros(0, np.intp), 0
