"""Forced merges: finding the pair that someone typed among the candidates."""

from collections.abc import Iterator
from itertools import product

from tokenizer.merging.index.pairs import PairIndex
from tokenizer.settings import Settings
from tokenizer.text.notation import readings
from tokenizer.text.tokens import CONTINUES, Token


class Forcing:
    def __init__(self, settings: Settings, tokens: list[Token]) -> None:
        self._settings = settings
        self._tokens = tokens  # grows during training
        self._wanted = {forced.step: forced for forced in settings.force}
        self._ids: dict[Token, int] = {}

    def pair(self, index: PairIndex) -> int | None:
        """The pair forced as the next merge, if there is one and it is a candidate."""
        forced = self._wanted.get(index.step + 1)
        return None if forced is None else self.find(index, forced.left, forced.right)

    def find(self, index: PairIndex, typed_left: str, typed_right: str) -> int | None:
        """The candidate that was typed so. With no right token, the one that makes the left."""
        known = len(self._ids)
        self._ids.update((token, number) for number, token in enumerate(self._tokens[known:], known))
        lefts, rights = index.places.left[: index.pairs_made], index.places.right[: index.pairs_made]
        found = [
            pair
            for left, right in self._pairs_meant(typed_left, typed_right)
            if left in self._ids and right in self._ids
            for pair in ((lefts == self._ids[left]) & (rights == self._ids[right])).nonzero()[0].tolist()
            if index.pair_counts[pair] >= self._settings.min_count
        ]
        return found[0] if found else None

    def _pairs_meant(self, left: str, right: str) -> Iterator[tuple[Token, Token]]:
        if right:
            yield from product(readings(left, self._settings), readings(right, self._settings))
            return
        inner = CONTINUES if self._settings.word_marker == "continuation" else ""
        for token in readings(left, self._settings):
            for cut in range(len(token.data) + 1):
                yield Token(token.data[:cut], token.prefix), Token(token.data[cut:], inner, token.suffix)
