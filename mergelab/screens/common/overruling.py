"""Forcing a candidate, and undoing it."""

from collections.abc import Iterator
from dataclasses import dataclass

from mergelab.controls import Interactive
from mergelab.i18n import explain, t
from mergelab.run import AnyRun, Run, train, train_any
from mergelab.screens.screen import Handler, Notice
from mergelab.state import changes
from mergelab.state.state import State
from mergelab.views import notices
from mergelab.views.html import action
from mergelab.work import Work
from tokenizer.settings import Forced
from tokenizer.typed.spellings import typed


@dataclass(frozen=True)
class Overruled:
    run: AnyRun
    #: The run as it would have gone by itself, if anything is overruled.
    plain: Run | None
    #: Overrules that it cannot make, as after an earlier one was changed.
    impossible: list[Forced]

    @classmethod
    def of(cls, state: State, work: Work) -> "Overruled":
        (run,) = train_any(work, recipe := state.recipe())
        impossible: list[Forced] = []
        while run.log.dropped:  # or one of them might prolong the run
            impossible += run.log.dropped
            possible = tuple(each for each in recipe.settings.force if each not in impossible)
            (run,) = train_any(work, recipe.but(force=possible))
        return cls(run, train(work, run.unforced())[0] if run.log.overruled else None, impossible)

    def notices(self) -> Iterator[Notice]:
        if self.impossible:
            steps = " ".join(str(each.step) for each in self.impossible)
            said = explain(changes.dropped("force_impossible", self.impossible))
            box = notices.box("warning", said, " ", action("button.link", "undo", steps, t("models.remove")))
            yield Notice(Interactive("impossible", box))


def force(state: State, value: str, work: Work) -> State:
    """Take a pair at a step. At the last step, that makes the run one merge longer.

    A pair's number means something in one run only, so the click names the run that it was made on.
    """
    shown, step, pair = value.split()
    (run,) = train(work, Overruled.of(state, work).run.recipe)
    if not run.identity.startswith(shown):
        return state
    log, before = run.log, run.log.state(int(step))
    ranking = log.ranking(before)
    if int(pair) not in ranking:  # a pair that only the other judge considers
        return state
    kept = [each for each in run.recipe.settings.force if each.step != before.step + 1]
    # Choosing the algorithm's own winner undoes the force, unless it would have stopped here.
    if int(pair) != ranking.top(1)[0].pair or before.step == log.steps:
        names = (typed(log.tokens[token], log.settings) for token in before.parts(int(pair)))
        kept.append(Forced(before.step + 1, *names))
    return changes.overrule(state, kept)


def undo(state: State, steps: str, _: object) -> State:
    """`steps` is "all", or numbers with spaces between them."""
    kept = [each for each in state.run().force if steps != "all" and str(each.step) not in steps.split()]
    return changes.overrule(state, kept)


ACTIONS: dict[str, Handler] = {"force": force, "undo": undo}
