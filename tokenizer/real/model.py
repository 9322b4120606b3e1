"""What every real model has, whichever file it came from: a vocabulary and ranked rules."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TypeAlias

from tokenizer import limits
from tokenizer.real.explanation import Explanation
from tokenizer.text.tokens import Token
from tokenizer.text.words import utf8

Rule: TypeAlias = tuple[Token, Token]


class RealModel(ABC):
    #: "bpe", "wordpiece", or the library's name for a model that we do not trace.
    kind: str
    #: How many tokens it has, added ones included.
    size: int
    #: In the file's order. The first has rank 1.
    rules: list[Rule]
    #: Codes for what the file does not say and we assumed.
    notes: tuple[str, ...]
    _ids: dict[Token, int]
    _ranks: dict[Rule, int]

    def explain(self, text: str) -> Explanation:
        limits.check("text_chars", len(text))
        utf8(text)
        return self._explain(text)

    def knows(self, token: Token) -> bool:
        return token in self._ids

    def id_of(self, token: Token) -> int | None:
        return self._ids.get(token)

    def rank_of(self, left: Token, right: Token) -> int | None:
        return self._ranks.get((left, right))

    def parents(self, token: Token) -> tuple[int, Token, Token] | None:
        """The first rule that makes the token: its rank, left and right."""
        rank = self._made_by.get(token)
        return None if rank is None else (rank, *self.rules[rank - 1])

    @cached_property
    def _made_by(self) -> dict[Token, int]:
        last_first = sorted(self._ranks, key=self._ranks.__getitem__, reverse=True)
        return {left.join(right): self._ranks[left, right] for left, right in last_first}

    @abstractmethod
    def _explain(self, text: str) -> Explanation: ...
