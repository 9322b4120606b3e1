"""The changes that actions are made of. Each takes a state and gives a new one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from mergelab.recipes import CUSTOM, Source
from mergelab.state.state import Options, Order, RunState, Saved, State, Upload, Visit
from tokenizer.algorithms import DEFAULT
from tokenizer.corpora import STOPS
from tokenizer.errors import InputError
from tokenizer.settings import Forced

T = TypeVar("T")

#: Settings that make sense for one corpus only, so choosing one also picks the corpus on screen.
FITTED = (*STOPS, "min_count")
MOST_RUNS = 200
#: Among the uploads, the text that is in the paste box, and a second text to test on.
DRAFT, TEST = "draft", "test"


def updated(mapping: Mapping[str, T], changes: Mapping[str, T | None]) -> dict[str, T]:
    """A copy with these entries set, and without those set to None."""
    return {name: value for name, value in {**mapping, **changes}.items() if value is not None}


def notify(state: State, *errors: InputError) -> State:
    return replace(state, notices=(*state.notices, *errors))


def turn_to(state: State, page: str, *, resume: bool = False) -> State:
    """Show another page. Only the browser's Back `resume`s a visit that was left there."""
    visits = state.visits if resume or page == state.page else updated(state.visits, {page: None})
    return replace(state, page=page, visits=visits, opened="")


def go(state: State, step: int) -> State:
    return replace(state, order=Order(state.page, step))


def set_params(state: State, **values: object) -> State:
    """Set parameters of this page, or unset them with None. They outlast any visit."""
    texts = {name: None if value is None else as_text(value) for name, value in values.items()}
    params = {**state.params, state.page: updated(state.params.get(state.page, {}), texts)}
    if visit := state.visit:
        covering = {name: value for name, value in visit.params.items() if name not in values}
        state = _with_visit(state, replace(visit, params=covering))
    return replace(state, params=params)


def as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def set_local(state: State, **values: object) -> State:
    return replace(state, local=updated(state.local, values))


def hold(state: State, use: str, upload: Upload | None) -> State:
    return replace(state, uploads=updated(state.uploads, {use: upload}))


def pick(state: State, corpus: str) -> State:
    """Show a built-in corpus, or the user's own."""
    return replace(state, corpus=corpus, visits={}, awaited=None, order=None)


def take(state: State, source: Source, saved: Options | None = None) -> State:
    """Make this the user's own corpus, without showing it. `saved` are the settings of a saved run."""
    old = state.own.data if state.own else None
    if isinstance(old, str) and not isinstance(source.data, str) and DRAFT not in state.uploads:
        state = hold(state, DRAFT, Upload("", old.encode(errors="replace")))  # it stays in the paste box
    visits = {page: visit for page, visit in state.visits.items() if visit.corpus != CUSTOM}
    kept = None if saved is None else Saved(_chosen(saved), saved.get("algorithm", DEFAULT))
    return replace(state, own=source, saved=kept, visits=visits)


def reopen(state: State, source: Source, options: Options) -> State:
    """Show a saved run as it was saved, whatever the user has chosen."""
    state = pick(take(state, source, options), CUSTOM)
    return set_run(state, RunState(tuple(options.get("force", ()))))


def look_at(state: State, page: str, corpus: str, options: Options, *, replay: bool = False) -> State:
    """Visit another run on a page. `options` may hold forced merges."""
    state = _with_visit(turn_to(state, page), Visit(corpus, _chosen(options), replay))
    return go(set_run(state, RunState(tuple(options.get("force", ())))), 0)


def cover(state: State, **params: str | None) -> State:
    """Give the visit parameters of its own."""
    assert state.visit
    return _with_visit(state, replace(state.visit, params=params))


def end_visit(state: State) -> State:
    return _with_visit(state, None)


def choose_settings(state: State, **options: Any) -> State:
    """None gives a setting back to the corpus or the default."""
    if not state.visit and any(options.get(name) is not None for name in FITTED):
        state = replace(state, corpus=state.source.name)
    if options.keys() & set(STOPS):
        state = _shorten(state, options.get("merges"))
    if visit := state.visit:
        state = _with_visit(state, replace(visit, options=updated(visit.options, options)))
    elif state.saved and state.corpus == CUSTOM:
        state = replace(state, saved=replace(state.saved, options=updated(state.saved.options, options)))
    return replace(state, options=updated(state.options, options))


def set_run(state: State, run: RunState) -> State:
    visit, key = state.visit, state.run_key()
    others = [each for each in (visit.runs if visit else state.runs).items() if each[0] != key]
    runs = dict([*others, *([] if run == RunState() else [(key, run)])][-MOST_RUNS:])
    return _with_visit(state, replace(visit, runs=runs)) if visit else replace(state, runs=runs)


def overrule(state: State, force: Iterable[Forced]) -> State:
    run = replace(state.run(), force=tuple(sorted(force)))
    return end_visit(state) if state.visit and state.visit.replay and not run.force else set_run(state, run)


def forget(state: State) -> State:
    """Drop all that the user brought: texts, files and overrules."""
    corpus = "" if state.corpus == CUSTOM else state.corpus
    lineup = tuple(name for name in state.lineup if name not in state.uploads)
    kept = State(
        state.page, **state.looks, corpus=corpus, options=state.options, lineup=lineup, answers=state.answers
    )
    return replace(kept, forgotten=state.forgotten + 1)


def dropped(code: str, forced: Sequence[Forced]) -> InputError:
    pairs = ", ".join(f"{each.left} + {each.right}".removesuffix(" + ") for each in forced)
    return InputError(code, pairs=pairs, steps=", ".join(str(each.step) for each in forced), n=len(forced))


def _shorten(state: State, merges: int | None) -> State:
    """A new length replaces "Train further", and an overrule just past it must not prolong it."""
    run = state.run()
    late = [each for each in run.force if merges is not None and each.step > merges]
    state = set_run(state, replace(run, further=None, force=run.force[: len(run.force) - len(late)]))
    return notify(state, dropped("force_dropped", late)) if late else state


def _with_visit(state: State, visit: Visit | None) -> State:
    return replace(state, visits=updated(state.visits, {state.page: visit}))


def _chosen(options: Options) -> dict[str, Any]:
    return updated(options, {"force": None})
