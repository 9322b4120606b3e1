"""Forcing a candidate, and undoing it."""

from mergelab.recipes import Recipe
from mergelab.run import Run
from mergelab.views.what_if import forced_steps
from pages.host import runs
from pages.host.mount import Actions
from pages.host.view import current
from tokenizer.errors import InputError
from tokenizer.settings import Forced
from tokenizer.text.notation import typed


def train(recipe: Recipe, *others: Recipe) -> list[Run]:
    """Train, and drop with a notice any forced merge that the corpus and settings no longer allow."""
    view = current()
    run, *rest = runs.train(recipe, *others)
    if dropped := run.log.dropped:
        pairs = ", ".join(f"{each.left} + {each.right}".removesuffix(" + ") for each in dropped)
        steps = ", ".join(str(each.step) for each in dropped)
        elsewhere = view.forced_on not in (None, view.page) and view.options.get("marker", "auto") == "auto"
        code = "force_set_aside" if elsewhere else "force_dropped"
        view.notices.append(InputError(code, pairs=pairs, steps=steps, n=len(dropped)))
        if not elsewhere:
            view.change(force=tuple(each for each in recipe.settings.force if each not in dropped) or None)
    return [run, *rest]


def actions(run: Run) -> Actions:
    return {"force": lambda value: _force(run, value), "undo": _undo}


def unforced(run: Run) -> Run | None:
    """The run as it would have gone by itself."""
    return runs.train(run.recipe.but(force=()))[0] if forced_steps(run) else None


def _force(run: Run, value: str) -> None:
    view, log = current(), run.log
    step, pair = map(int, value.split())
    state = log.state(step)
    ranking = log.ranking(state)
    if pair not in ranking:
        return
    kept = [each for each in view.options.get("force", ()) if each.step != step + 1]
    # Choosing the algorithm's own winner undoes the force, unless it would have stopped here.
    if pair != ranking.top(1)[0].pair or step == log.steps:
        kept.append(
            Forced(step + 1, *(typed(log.tokens[token], log.settings) for token in state.parts(pair)))
        )
    if step == log.steps and log.stop in ("merges", "vocab_size"):
        view.change(merges=step + 1, vocab_size=None)
    view.change(force=tuple(sorted(kept)) or None)
    view.go(step)


def _undo(value: str) -> None:
    view = current()
    kept = [each for each in view.options.get("force", ()) if value not in ("all", str(each.step))]
    view.change(force=tuple(kept) or None)
