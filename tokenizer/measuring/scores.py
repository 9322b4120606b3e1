"""How many tokens a tokenizer needs for unseen text, and how many of its words it does not know."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from tokenizer.encoding.model import TrainedModel
from tokenizer.encoding.segmenting import Firing, unknown_positions
from tokenizer.measuring.heldout import Unseen
from tokenizer.real.model import RealModel
from tokenizer.settings import Settings
from tokenizer.text.tokens import UNKNOWN, Token
from tokenizer.text.words import split_words


@dataclass(frozen=True)
class Score:
    vocabulary: int
    #: An `[UNK]` counts as one token.
    tokens: int
    #: Those between white space, and those of them that hold an `[UNK]`.
    words: int
    unknown_words: int

    @property
    def tokens_per_word(self) -> float:
        return self.tokens / self.words


class Exam:
    """Unseen text as some settings split it, so that each distinct piece of it is cut only once."""

    def __init__(self, unseen: Unseen, settings: Settings) -> None:
        self.words = unseen.words
        #: The tokenizer's own words, which may be less or more than what lies between white space.
        self.parts: Counter[str] = Counter()
        for line, count in unseen.lines.items():
            for part in split_words(line, settings):
                self.parts[part] += count
        space = " " * (settings.keeps_spaces and not unseen.is_list)  # as inside a sentence
        self.parts_of = {word: split_words(space + word, settings) for word in self.words}

    def score(self, model: TrainedModel, vocabulary: int) -> Score:
        segment = cache(model.segment)
        tokens = sum(count * len(segment(part).tokens) for part, count in self.parts.items())
        unknown = sum(
            count
            for word, count in self.words.items()
            if any(unknown_positions(segment(part)) for part in self.parts_of[word])
        )
        return Score(vocabulary, tokens, self.words.total(), unknown)

    def savings(self, model: TrainedModel) -> Counter[int]:
        """By rank, how many tokens each rule saves. A tokenizer with fewer rules just stops sooner."""
        saved: Counter[int] = Counter()
        for part, count in self.parts.items():
            needed = 0
            for step in model.segment(part).steps:
                assert isinstance(step, Firing)
                needed = max(needed, step.rank)
                saved[needed] += count * len(step.gaps)
        return saved

    def cuts(self, model: TrainedModel, words: Iterable[str]) -> dict[str, list[Token]]:
        return {
            word: [token for part in self.parts_of[word] for token in model.segment(part).tokens]
            for word in words
        }


def real_score(model: RealModel, unseen: Unseen) -> Score:
    space = " " * unseen.is_list
    tokens = sum(count * len(model.pieces(space + line)) for line, count in unseen.lines.items())
    cuts = real_cuts(model, unseen.words)
    unknown = sum(count for word, count in unseen.words.items() if UNKNOWN in cuts[word])
    return Score(model.size, tokens, unseen.words.total(), unknown)


def real_cuts(model: RealModel, words: Iterable[str]) -> dict[str, list[Token]]:
    """As inside a sentence, where a space comes before the word."""
    return {word: model.pieces(" " + word) for word in words}
