"""Overruling the algorithm: forcing a candidate, undoing it, and showing what it changed."""

from collections.abc import Sequence

from mergelab.i18n import h, t
from mergelab.recipes import Recipe
from mergelab.views.html import Child, Html, action, el, join
from pages.host import runs
from pages.host.mount import Actions
from pages.host.runs import Run
from pages.host.view import current
from tokenizer.errors import InputError
from tokenizer.settings import Forced
from tokenizer.text.notation import typed
from tokenizer.text.tokens import Token

MOST_NAMED = 4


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


def force_button(selector: str, pair: int, *children: Child, **attributes: object) -> Html:
    return action(selector, "force", pair, *children, data_at_step=True, data_key=pair, **attributes)


def forced_steps(run: Run) -> list[int]:
    """The steps at which a forced merge is next."""
    return [step for step, merge in enumerate(run.log.merges) if merge.forced]


def unforced(run: Run) -> Run | None:
    """The run as it would have gone by itself."""
    return runs.train(run.recipe.but(force=()))[0] if forced_steps(run) else None


def banner(run: Run, plain: Run | None) -> Html | None:
    if plain is None:
        return None
    log, steps = run.log, forced_steps(run)
    buttons = [
        el(
            "span.forced-merge",
            el(
                "button.plain",
                step + 1,
                ". ",
                run.chips.pair(*_parts(run, step)),
                type="button",
                data_jump=step,
            ),
            action(
                "button.plain",
                "undo",
                step + 1,
                "✕",
                aria_label=t("force.undo", step=step + 1),
                title=t("force.undo", step=step + 1),
            ),
        )
        for step in steps[:MOST_NAMED]
    ]
    gained, lost = only_in(log.tokens, plain.log.tokens), only_in(plain.log.tokens, log.tokens)
    changes = [
        h("force.gained", tokens=some(run, gained)) if gained else None,
        h("force.lost", tokens=some(run, lost)) if lost else None,
        None if gained or lost else h("force.same"),
        h("force.length", forced=log.lengths[-1], plain=plain.log.lengths[-1]),
    ]
    more = h("list.more", n=len(steps) - MOST_NAMED) if len(steps) > MOST_NAMED else None
    undo_all = action(
        "button.link", "undo", "all", t("force.undo_all" if len(steps) > 1 else "force.undo_one")
    )
    return el(
        "div.what-if",
        el("span.badge.forced", t("badge.forced")),
        buttons,
        more,
        el("span", join(changes, " ")),
        undo_all,
    )


def only_in(tokens: Sequence[Token], others: Sequence[Token]) -> list[Token]:
    known = set(others)
    return [token for token in tokens if token not in known]


def some(run: Run, tokens: Sequence[Token], most: int = MOST_NAMED) -> Html:
    more = h("list.more", n=len(tokens) - most) if len(tokens) > most else None
    return join([*map(run.chips, tokens[:most]), more], " ")


def _parts(run: Run, step: int) -> tuple[Token, Token]:
    merge = run.log.merges[step]
    return run.log.tokens[merge.left_id], run.log.tokens[merge.right_id]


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
