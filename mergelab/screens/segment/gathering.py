"""The lineup's tokenizers, trained or opened, for the screen to show."""

from collections.abc import Generator, Mapping, Sequence

from mergelab.controls import Element
from mergelab.recipes import Recipe, Trained
from mergelab.run import AnyRun, run_of, training
from mergelab.screens.lineup import choice, model_notices, models
from mergelab.screens.lineup.models import Opened
from mergelab.screens.screen import Notice
from mergelab.state.state import State
from mergelab.views import notices
from mergelab.work import Work, checked
from tokenizer.errors import InputError


def runs_of(wanted: Mapping[str, Recipe], found: Sequence[Trained | InputError | None]) -> dict[str, AnyRun]:
    pairs = zip(wanted.items(), found, strict=True)
    return {name: run_of(recipe, each) for (name, recipe), each in pairs if isinstance(each, Trained)}


def trained(
    state: State, work: Work, wanted: Mapping[str, Recipe]
) -> Generator[Notice, None, dict[str, AnyRun]]:
    """What only one tokenizer refuses must not take the others away."""
    found = work.outcomes([training(recipe) for recipe in wanted.values()], "training")
    runs = runs_of(wanted, found)
    for name, outcome in zip(wanted, found, strict=True):
        if isinstance(outcome, InputError):
            if not runs:
                checked(outcome)
            yield Notice(notices.left_out(choice.title(state, name), outcome), urgent=True)
    return runs


def assumptions(state: State, found: Opened) -> list[Element]:
    name = models.file_in_view(state, state.get(choice.MEMBER[state.page]))
    if name is None or name not in found.models:
        return []
    return list(model_notices.assumptions(choice.title(state, name), found.models[name].value))
