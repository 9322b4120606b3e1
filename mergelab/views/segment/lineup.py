"""The tokenizers that the Segment page lines up, all from the current corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from mergelab.identity import identity, remembered
from mergelab.recipes import Recipe
from mergelab.run import PruningRun, Run
from mergelab.views.chips import Chips
from tokenizer.algorithms import DEFAULT, MERGING
from tokenizer.encoding.baselines import METHODS, Baselines
from tokenizer.encoding.model import Tokenizer
from tokenizer.encoding.segmenting import Segmented
from tokenizer.limits import limit
from tokenizer.settings import Settings
from tokenizer.text.tokens import Token
from tokenizer.text.words import join_words
from tokenizer.unigram.model import UnigramTokenizer

TRAINED = (*MERGING, "bytes")


@dataclass(frozen=True)
class Method:
    name: str
    chips: Chips
    segment: Callable[[str], Segmented]
    id_of: Callable[[Token], int]
    decode: Callable[[list[Token]], str]


def recipes(recipe: Callable[..., Recipe]) -> list[Recipe]:
    """One for each of `TRAINED`. `recipe` gives the current one with some settings changed."""
    return [*(recipe(algorithm=name) for name in MERGING), in_unit(recipe, "byte")]


def in_unit(changed: Callable[..., Recipe], unit: str) -> Recipe:
    """BPE on another base unit. A vocabulary size is not kept, because the alphabet differs."""
    recipe = changed(algorithm=DEFAULT, unit=unit, force=())
    size = recipe.settings.vocab_size
    return (
        recipe.but(vocab_size=None, merges=recipe.settings.merges or min(size, limit("merges")))
        if size
        else recipe
    )


class Lineup:
    def __init__(self, runs: Sequence[Run | None], known: int, pruned: PruningRun | None = None) -> None:
        """Any run but the first may be None, while it is not ready."""
        self.runs = {name: run for name, run in zip(TRAINED, runs, strict=True) if run}
        self.known, self.pruned = known, pruned
        self.identity = identity((runs, known, pruned))
        self.models = {name: run.log.tokenizer(min(known, run.log.steps)) for name, run in self.runs.items()}
        #: Those and Unigram, which has no merges to know fewer of.
        self.subwords: dict[str, Tokenizer | UnigramTokenizer] = {
            name: self.models[name] for name in MERGING if name in self.runs
        }
        self.subwords |= {pruned.algorithm: pruned.log.tokenizer()} if pruned else {}
        self.subwords |= self.models
        self.settings = self.runs[DEFAULT].log.settings
        self.baselines = _baselines(self.runs[DEFAULT])
        self.methods = {name: self._baseline(name) for name in METHODS} | {
            name: _subword(name, model) for name, model in self.subwords.items()
        }

    def kind(self, word: str) -> str:
        """The label of a word. "position" is for known letters in a place where a marker makes them new."""
        if word in self.settings.special_tokens:
            return "special"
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
        return Method(name, chips, segment, id_of, partial(baselines.recover, method=name))


def _subword(name: str, model: Tokenizer | UnigramTokenizer) -> Method:
    return Method(
        name, Chips(model.settings), model.segment, model.id_of, partial(join_words, settings=model.settings)
    )


@remembered(4)
def _baselines(run: Run) -> Baselines:
    return Baselines(run.log.words, run.log.settings)
