"""Forcing a candidate, and undoing it."""

from functools import partial

from mergelab.recipes import Recipe
from mergelab.run import Run
from mergelab.views.what_if import forced_steps
from pages.host import runs
from pages.host.mount import Actions
from pages.host.session import current
from pages.host.view import View, dropped
from tokenizer.settings import Forced
from tokenizer.typed.spellings import typed


def train(*others: Recipe) -> list[Run]:
    """The page's run and any others. A forced merge that it cannot make is dropped with a notice."""
    view = current()
    trained = runs.train(view.recipe(), *others)
    if impossible := trained[0].log.dropped:
        view.notices.append(dropped(impossible))
        view.kept().force = tuple(each for each in view.kept().force if each not in impossible)
        return train(*others)
    return trained


def actions(run: Run) -> Actions:
    view = current()
    return {"force": lambda value: force(view, run, *map(int, value.split())), "undo": partial(undo, view)}


def unforced(run: Run) -> Run | None:
    """The run as it would have gone by itself."""
    return runs.train(run.recipe.but(force=()))[0] if forced_steps(run) else None


def force(view: View, run: Run, step: int, pair: int) -> None:
    """Take this pair at this step. At the last step, that makes the run one merge longer."""
    log, state = run.log, run.log.state(step)
    ranking = log.ranking(state)
    if pair not in ranking:  # a pair that only the other judge considers
        return
    kept = [each for each in view.kept().force if each.step != step + 1]
    # Choosing the algorithm's own winner undoes the force, unless it would have stopped here.
    if pair != ranking.top(1)[0].pair or step == log.steps:
        kept.append(
            Forced(step + 1, *(typed(log.tokens[token], log.settings) for token in state.parts(pair)))
        )
    view.overrule(kept)


def undo(view: View, which: str) -> None:
    view.overrule([each for each in view.kept().force if which not in ("all", str(each.step))])
