"""Finds the best pairs without scoring those that cannot win."""

import math
from array import array
from collections import defaultdict

import numpy as np

from tokenizer.merging.index.pairs import PairIndex
from tokenizer.merging.precision import Values
from tokenizer.merging.scoring import Score
from tokenizer.text.symbols import Ints

#: The list holds about this many times the square root of the number of pairs. A longer one costs
#: more at each step, and a shorter one runs out sooner.
LENGTH = 1.0


class Shortlist:
    """The pairs that scored at least `floor` when they were last looked at.

    After a+b is merged, only a pair with an a or a b in it can score higher than before. So those and
    the new pairs are all that can join, and the rest need no look until the best score nears the floor.
    """

    def __init__(self, index: PairIndex, score: Score, min_count: int) -> None:
        self._index, self._score, self._min_count = index, score, min_count
        self._pairs: Ints = np.zeros(0, np.intp)
        self._floor = -math.inf
        #: How many of the index's pairs and merges have been taken into account.
        self._seen = self._step = 0
        self._pairs_with: dict[int, array[int]] = defaultdict(lambda: array("i"))

    def best(self) -> Ints:
        """The candidates that share the best score, or none if no candidate is left."""
        index, score = self._index, self._score
        pairs = self._candidates(self._listed_and_changed())
        values = score.of(index, pairs)
        if not self._holds_the_best(values):
            pairs = (index.pair_counts[: index.pairs_made] >= self._min_count).nonzero()[0]
            values, self._floor = score.of(index, pairs), -math.inf
        self._keep(pairs, values)
        return score.best(index, pairs, values) if len(pairs) else pairs

    def _holds_the_best(self, values: Values) -> bool:
        """Whether no pair off the list can beat or tie with the best one on it."""
        if self._floor == -math.inf or not len(values):
            return self._floor == -math.inf
        top: float = values[values.argmax()].item()
        return top - 2 * self._score.slack(top) >= self._floor

    def _candidates(self, pairs: Ints) -> Ints:
        return pairs[self._index.pair_counts.take(pairs) >= self._min_count]

    def _listed_and_changed(self) -> Ints:
        index = self._index
        new = np.arange(self._seen, index.pairs_made)
        merged = index.merged[self._step :]
        self._seen, self._step = index.pairs_made, index.step
        if not self._score.can_rise:
            return np.concatenate((self._pairs, new))
        changed = [self._holding(token) for pair in merged for token in index.parts(pair)]
        self._file(self._candidates(new))
        pairs = np.concatenate((self._pairs, *changed, new))
        pairs.sort()
        is_first = np.ones(len(pairs), bool)
        is_first[1:] = pairs[1:] != pairs[:-1]
        return pairs[is_first]

    def _holding(self, token: int) -> Ints:
        """The candidates with this token in them. Pairs that are none any longer are forgotten."""
        pairs = self._candidates(np.frombuffer(self._pairs_with[token], np.intc))
        self._pairs_with[token] = array("i", pairs.tobytes())
        return pairs

    def _file(self, pairs: Ints) -> None:
        places, pairs_with = self._index.places, self._pairs_with
        for pair, left, right in zip(
            pairs.data, places.left.take(pairs).data, places.right.take(pairs).data, strict=True
        ):
            pairs_with[left].append(pair)
            pairs_with[right].append(pair)

    def _keep(self, pairs: Ints, values: Values) -> None:
        """Keep those at or above the floor, and raise it if they are too many."""
        listed = values >= self._floor
        length = 1 + int(LENGTH * math.sqrt(self._seen))
        if np.count_nonzero(listed) > 2 * length:
            lowest = np.partition(values, -length)[-length].item()
            self._floor = max(self._floor, lowest - 4 * self._score.slack(lowest))
            listed = values >= self._floor
        self._pairs = pairs[listed]
