"""The seven tokenizers that the Segment page lines up, all from the current corpus."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cachetools import TTLCache, cached

from mergelab.recipes import Recipe
from mergelab.views.chips import Chips
from pages.host.runs import Run
from pages.host.view import View
from tokenizer.encoding.baselines import METHODS, Baselines
from tokenizer.encoding.model import Tokenizer
from tokenizer.encoding.segmenting import Segmented
from tokenizer.limits import limit
from tokenizer.settings import CHOICES, Settings
from tokenizer.text.tokens import UNKNOWN, Token
from tokenizer.text.words import join_words

TRAINED = (*CHOICES["algorithm"], "bytes")


@dataclass(frozen=True)
class Method:
    name: str
    chips: Chips
    segment: Callable[[str], Segmented]
    id_of: Callable[[Token], int]
    decode: Callable[[list[Token]], str]

    def totals(self, words: Counter[str]) -> tuple[int, int]:
        """How many tokens the words take, and how many of those are unknown."""
        tokens = unknown = 0
        for word, count in words.items():
            found = self.segment(word).tokens
            tokens, unknown = tokens + count * len(found), unknown + count * found.count(UNKNOWN)
        return tokens, unknown


def recipes(view: View) -> list[Recipe]:
    """One for each of `TRAINED`. Forced merges belong to the algorithm that they were made under."""
    own = view.options.get("algorithm", "bpe")
    found = [
        view.recipe(algorithm=name, **({} if name == own else {"force": ()})) for name in CHOICES["algorithm"]
    ]
    return [*found, in_unit(view, "byte")]


def in_unit(view: View, unit: str) -> Recipe:
    """BPE on another base unit. A vocabulary size is not kept, because the alphabet differs."""
    recipe = view.recipe(algorithm="bpe", unit=unit, force=())
    size = recipe.settings.vocab_size
    return (
        recipe.but(vocab_size=None, merges=recipe.settings.merges or min(size, limit("merges")))
        if size
        else recipe
    )


class Lineup:
    def __init__(self, runs: list[Run], known: int) -> None:
        self.runs = dict(zip(TRAINED, runs, strict=True))
        self.known = known
        self.key = (*(run.key for run in runs), known)
        self.models = {name: run.log.tokenizer(min(known, run.log.steps)) for name, run in self.runs.items()}
        self.settings = runs[0].log.settings
        self.baselines = _baselines(runs[0])
        self.methods = {name: self._baseline(name) for name in METHODS} | {
            name: _subword(name, model) for name, model in self.models.items()
        }

    def kind(self, word: str) -> str:
        """The label of a word. "position" is for known letters in a place where a marker makes them new."""
        if self.baselines.has_word(word):
            return "seen"
        if self.baselines.segment(word, "char").faults:
            return "unknown"
        return "position" if self.stumped(word) else "built"

    def stumped(self, word: str) -> list[str]:
        """The trained tokenizers that give this word an `[UNK]`."""
        return [name for name, model in self.models.items() if model.segment(word).faults]

    def _baseline(self, name: str) -> Method:
        baselines, chips = self.baselines, Chips(Settings(unit=self.settings.unit, marker="none"))
        segment, id_of = partial(baselines.segment, method=name), partial(baselines.id_of, method=name)
        return Method(name, chips, segment, id_of, partial(baselines.decode, method=name))


def _subword(name: str, model: Tokenizer) -> Method:
    return Method(
        name, Chips(model.settings), model.segment, model.id_of, partial(join_words, settings=model.settings)
    )


@cached(TTLCache(4, ttl=600), key=lambda run: run.key, condition=threading.Condition())
def _baselines(run: Run) -> Baselines:
    return Baselines(run.log.words, run.log.settings)
