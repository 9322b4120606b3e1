"""A tokenizer as the screen shows it, whether it was trained here, is a baseline or is a real model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from mergelab.i18n import h, t
from mergelab.identity import remembered
from mergelab.recipes import Recipe
from mergelab.run import AnyRun
from mergelab.screens.lineup import choice
from mergelab.state.state import State
from mergelab.views.chips import Chips
from mergelab.views.html import Html, el
from mergelab.work import Identified
from tokenizer.algorithms import ALGORITHMS, DEFAULT, MERGING
from tokenizer.encoding.baselines import METHODS, Baseline, Baselines
from tokenizer.limits import limit
from tokenizer.measuring.specs import SHORT
from tokenizer.protocols import Model
from tokenizer.real import RealModel
from tokenizer.settings import Settings


@dataclass(frozen=True)
class Member:
    """One tokenizer of a lineup."""

    #: As in a link, and as on screen with a few words under it.
    name: str
    title: str
    caption: Html
    identity: str
    model: Model
    chips: Chips
    #: Its algorithm, which gives its colour. Empty for a baseline.
    kind: str = ""
    #: The run that made it, unless it is a real model. A baseline has only that run's words.
    run: AnyRun | None = None

    @property
    def label(self) -> Html:
        return el(f"b.name.{self.kind}" if self.kind in ALGORITHMS else "b", self.title)

    @property
    def for_task(self) -> Identified[Model]:
        return Identified(self.identity, self.model)


def recipes(recipe: Callable[..., Recipe]) -> dict[str, Recipe]:
    """Segment's usual rows that merge. `recipe` gives the current one with some settings changed."""
    return {name: recipe(algorithm=name) for name in MERGING} | {"bytes": in_unit(recipe, "byte")}


def recipe_of(state: State, name: str) -> Recipe:
    return in_unit(state.recipe, "byte") if name == "bytes" else choice.recipe_of(state, name)


def trainings(state: State, names: Sequence[str]) -> dict[str, Recipe]:
    """Of those that are trained here. A baseline takes the words of BPE's run."""
    return {name: recipe_of(state, name) for name in names if choice.changes_of(state, name) is not None}


def of_lineup(
    state: State,
    names: Sequence[str],
    runs: Mapping[str, AnyRun],
    models: Mapping[str, Identified[RealModel]],
    known: int | None = None,
) -> list[Member]:
    """Those of the names that have their run or their model."""
    found = []
    for name in names:
        if name in models:
            found.append(real(name, choice.title(state, name), models[name]))
        elif name in runs and name in METHODS:
            found += [each for each in baselines(runs[name]) if each.name == name]
        elif name in runs and name in SHORT and state.page == "segment" and not state.lineup:
            found.append(trained(name, runs[name], known))
        elif name in runs:
            member = trained(runs[name].algorithm, runs[name], known)
            caption = h("lineup.sized", n=len(runs[name].log.vocabulary(_step(runs[name], known))))
            found.append(replace(member, name=name, title=choice.title(state, name), caption=caption))
    return found


def in_unit(changed: Callable[..., Recipe], unit: str) -> Recipe:
    """BPE on another base unit. A vocabulary size is not kept, because the alphabet differs."""
    recipe = changed(algorithm=DEFAULT, unit=unit, force=())
    size = recipe.settings.vocab_size
    merges = recipe.settings.merges or min(size or 0, limit("merges"))
    return recipe.but(vocab_size=None, merges=merges) if size else recipe


def of_runs(runs: dict[str, AnyRun], known: int | None = None) -> list[Member]:
    """The baselines, and then the runs, which use only their first `known` merges."""
    return [*baselines(runs[DEFAULT]), *(trained(name, run, known) for name, run in runs.items())]


def trained(name: str, run: AnyRun, known: int | None = None) -> Member:
    model = run.log.tokenizer(step := _step(run, known))
    return Member(name, *_words(name), f"{run.identity} {step}", model, run.chips, run.algorithm, run)


def baselines(run: AnyRun) -> list[Member]:
    words, chips = corpus_words(run), Chips(Settings(unit=run.log.settings.unit, marker="none"))
    return [
        Member(name, *_words(name), f"{run.identity} {name}", Baseline(words, name), chips, run=run)
        for name in METHODS
    ]


def real(name: str, title: str, opened: Identified[RealModel]) -> Member:
    model = opened.value
    chips = Chips(Settings(marker="none", unit="byte" if model.byte_level else "char"))
    return Member(name, title, sized(model.kind, model.size), opened.identity, model, chips, model.kind)


def sized(kind: str, size: int) -> Html:
    return h("models.size", kind=t(f"models.kind.{kind}") if kind in ALGORITHMS else kind, n=size)


def named(members: Sequence[Member], name: str) -> Member | None:
    return next((each for each in members if each.name == name), None)


@remembered(8)
def corpus_words(run: AnyRun) -> Baselines:
    return Baselines(run.log.words, run.log.settings)


def _step(run: AnyRun, known: int | None) -> int:
    return run.log.steps if known is None or run.algorithm not in MERGING else min(known, run.log.steps)


def _words(name: str) -> tuple[str, Html]:
    return t(f"method.{name}"), h(f"method.how.{name}")
