"""A run: a finished training together with what it was made from. Views take one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeAlias, TypeVar

from mergelab import recipes
from mergelab.identity import identity
from mergelab.passage import Passage
from mergelab.recipes import CUSTOM, Recipe, Source, Trained
from mergelab.views.chips import Chips
from mergelab.views.scenes import WINDOW
from tokenizer import logfile
from tokenizer.algorithms import MERGING
from tokenizer.corpus import Corpus
from tokenizer.merging.log import MergeLog
from tokenizer.settings import check_choice
from tokenizer.training import AnyLog
from tokenizer.unigram.log import PruningLog

MANY_PAIRS = 400_000

LogT = TypeVar("LogT", MergeLog, PruningLog)


@dataclass(frozen=True)
class _Run(Generic[LogT]):
    recipe: Recipe
    log: LogT
    reading: Corpus
    passage: Passage | None = None

    @property
    def key(self) -> str:
        return self.recipe.key

    @cached_property
    def identity(self) -> str:
        """The log follows from the recipe, so the recipe stands for it."""
        recipe = self.recipe
        return identity((recipe.source.key, recipe.settings, recipe.auto_min_count, self.passage))

    @property
    def algorithm(self) -> str:
        return self.log.settings.algorithm

    @property
    def chips(self) -> Chips:
        return Chips(self.log.settings)


class PruningRun(_Run[PruningLog]):
    """A run of Unigram."""


class Run(_Run[MergeLog]):
    """A run of merges, which is what most views show."""

    @staticmethod
    def of(recipe: Recipe, trained: Trained) -> "Run":
        check_choice("algorithm", recipe.settings.algorithm, MERGING)
        assert isinstance(trained.log, MergeLog)
        return Run(recipe, trained.log, trained.reading, trained.passage)

    @property
    def window(self) -> int:
        """How many frames to make at a time. They cost more the more pairs there are."""
        return 4 if len(self.log.places.left) > MANY_PAIRS else WINDOW

    def min_count(self, algorithm: str) -> int:
        """The `min_count` that an algorithm would have on this corpus."""
        return self.recipe.min_count(algorithm, len(self.log.words), int(self.log.counts.sum()))


AnyRun: TypeAlias = Run | PruningRun


def run_of(recipe: Recipe, trained: Trained) -> AnyRun:
    if isinstance(trained.log, PruningLog):
        return PruningRun(recipe, trained.log, trained.reading, trained.passage)
    return Run.of(recipe, trained)


def run_of_log(log: AnyLog, corpus: Corpus | None = None, name: str = CUSTOM) -> AnyRun:
    """For a log trained outside the app. `name` is that of a built-in corpus."""
    words = logfile.corpus_of(log)
    source = Source(CUSTOM, words) if name == CUSTOM else Source(name)
    # A rival that is trained or asked later gets the app's `min_count`, unless this run has its own.
    auto = log.settings.min_count == 1 and not log.settings.traits.favours_rare_pairs
    return run_of(Recipe(source, log.settings, auto), Trained.of(log, corpus or words))


#: From recipes to their runs. A server has one of its own, which shares the work between visitors.
Train: TypeAlias = Callable[..., list[Run]]


def train_here(*wanted: Recipe) -> list[Run]:
    return [Run.of(recipe, recipes.train(recipe, lambda *_: None)) for recipe in wanted]
