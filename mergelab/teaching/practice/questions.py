"""A question as data. It holds the engine's own results, so its answer is never worked out a second time."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from tokenizer.encoding.model import Tokenizer
from tokenizer.encoding.segmenting import Firing, Segmented
from tokenizer.merging.log import MergeLog
from tokenizer.merging.ranking import Candidate
from tokenizer.text.tokens import Token, fuse

KINDS = ("count", "bpe", "score", "wordpiece", "segment", "unknown")


@dataclass(frozen=True)
class Situation:
    kind: str
    log: MergeLog
    step: int
    #: How its words differ from the corpus. See `Material.changes`.
    changes: tuple[str, ...]

    @property
    def algorithm(self) -> str:
        return self.log.settings.algorithm


@dataclass(frozen=True)
class PairQuestion(Situation):
    """What is this pair's count, or its WordPiece score?"""

    pair: Candidate


@dataclass(frozen=True)
class MergeQuestion(Situation):
    """Which of these pairs merges next? The tie rule's choice is always among them."""

    options: list[Candidate]

    @property
    def winner(self) -> Candidate:
        return self.log.candidates(self.step, limit=1)[0]


@dataclass(frozen=True)
class WordQuestion(Situation):
    """Where is this word cut, or does it give an `[UNK]`?"""

    word: Segmented

    @property
    def model(self) -> Tokenizer:
        return self.log.tokenizer(self.step)

    @property
    def method(self) -> str:
        return self.model.default_method

    @property
    def by_other_method(self) -> Segmented:
        return self.model.segment(self.word.word, "longest" if self.method == "merges" else "merges")


Question: TypeAlias = PairQuestion | MergeQuestion | WordQuestion


def cuts_of(word: Segmented) -> list[int]:
    """The gaps that stay open. Gap `g` is the one before symbol `g`."""
    firings = [step for step in word.steps if isinstance(step, Firing)]
    ends = [step.end for step in word.steps if not isinstance(step, Firing)]
    closed = {gap for firing in firings for gap in firing.gaps}
    return ends[:-1] if ends else [gap for gap in range(1, len(word.symbols)) if gap not in closed]


def pieces_of(word: Segmented, cuts: list[int]) -> list[Token]:
    """What these cuts make of the word."""
    return [fuse(word.symbols[start:end]) for start, end in pairwise([0, *cuts, len(word.symbols)])]
