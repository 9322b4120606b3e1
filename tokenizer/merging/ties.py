"""The four rules that choose between pairs with the same score."""

from bisect import bisect_right

import numpy as np

from tokenizer.merging.index.state import State
from tokenizer.text.symbols import Ints
from tokenizer.text.tokens import Token


class TieRule:
    def __init__(self, name: str, tokens: list[Token]) -> None:
        self._name = name
        self._tokens = tokens  # grows during training
        self._spellings: list[bytes] = []
        self._ranks: Ints = np.zeros(0, np.int64)

    def keys(self, state: State, pairs: Ints) -> Ints:
        """A number for each pair. The lowest wins."""
        if self._name == "first":
            return state.first_gaps(pairs)
        left, right = state.places.left[pairs].astype(np.int64), state.places.right[pairs]
        if self._name != "oldest":
            ranks = self._alphabetical_ranks()
            left, right = ranks[left], ranks[right]
        keys = left << 32 | right
        return -keys if self._name == "largest" else keys

    def winner(self, state: State, pairs: Ints) -> int:
        return int(pairs[self.keys(state, pairs).argmin() if len(pairs) > 1 else 0])

    def _alphabetical_ranks(self) -> Ints:
        """For each token, its position among all tokens sorted as written."""
        new = self._tokens[len(self._ranks) :]
        if len(new) == 1:  # the usual case in training, and far cheaper than sorting again
            position = bisect_right(self._spellings, new[0].sort_key)
            self._spellings.insert(position, new[0].sort_key)
            self._ranks = np.append(self._ranks + (self._ranks >= position), position)
        elif new:
            spellings = [token.sort_key for token in self._tokens]
            self._spellings = sorted(spellings)
            self._ranks = np.argsort(sorted(range(len(spellings)), key=spellings.__getitem__)).astype(
                np.int64
            )
        return self._ranks
