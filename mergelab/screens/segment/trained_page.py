"""Segment: how is my word split, and what if it was never seen? The lineup is trained on the corpus."""

from collections.abc import Iterator
from dataclasses import replace

from mergelab.controls import Element, Slider
from mergelab.i18n import h, t
from mergelab.recipes import CUSTOM, Recipe, Trained
from mergelab.run import AnyRun, run_of, train, training
from mergelab.screens.common import corpus, settings
from mergelab.screens.screen import Notice, Parts, Screen, Top, help_line, menu
from mergelab.screens.segment import examples, lineup, older_links, screen
from mergelab.screens.segment.screen import Lineup
from mergelab.state import changes
from mergelab.state.address import SWITCH
from mergelab.state.state import State
from mergelab.views import notices
from mergelab.views.html import Child, Html, action, el
from mergelab.views.rows import toggle
from mergelab.work import Pending, Work, checked
from tokenizer.algorithms import ALGORITHMS, DEFAULT, MERGING, PRUNING
from tokenizer.errors import InputError
from tokenizer.text.words import split_words

DETAILS = ("trace", "tree", "decode", "split", "korean", "rules")
#: Rows that wait under "More rows".
MORE = ("mixed", "likelihood")
CLASSIC_TEXT = "low lowest lowly"


def draw(state: State, work: Work) -> Parts:
    known = menu(state, "known", t("segment.known"), _known_merges(state, work), 300, icon="linear_scale")
    yield Top("segment", [corpus.picker(state), known, *settings.button(state, beside=_pruning(state))])
    wanted = recipes(state)
    (first,) = train(work, wanted[DEFAULT])  # by itself, so that something is seen sooner
    is_own = state.source.name == CUSTOM
    yield from corpus.provenance_above(first) if is_own else ()  # how it was read matters at once
    try:
        found = work.outcomes([training(recipe) for recipe in wanted.values()], "training")
    except Pending as pending:
        if not state.presenting:  # a room is asked before it is shown
            ready = {name: each for name, each in zip(wanted, pending.ready, strict=True) if each}
            yield from screen.draw(state, work, _lineup(state, wanted, ready), whole=False)
        raise
    outcomes = dict(zip(wanted, found, strict=True))
    for name in _pruning(state):  # what only Unigram refuses must not take the other rows away
        if isinstance(refusal := outcomes[name], InputError):
            del outcomes[name]
            yield Notice(notices.left_out(name, refusal), urgent=True)
    yield from screen.draw(
        state, work, _lineup(state, wanted, {name: checked(each) for name, each in outcomes.items()})
    )
    yield from () if is_own else corpus.provenance(first)


def recipes(state: State) -> dict[str, Recipe]:
    """In the order of their rows."""
    merging = lineup.recipes(state.recipe)
    pruning = {name: state.recipe(algorithm=name) for name in _pruning(state)}
    return {name: merging[name] for name in MERGING} | pruning | merging


def _pruning(state: State) -> tuple[str, ...]:
    """Unigram takes longest to train, so it is trained only once its row is wanted."""
    return PRUNING if state.prunes or state.get("rows") == "all" or state.get("method") in PRUNING else ()


def _lineup(state: State, wanted: dict[str, Recipe], trained: dict[str, Trained]) -> Lineup:
    runs = {name: run_of(wanted[name], each) for name, each in trained.items()}
    merging = [run for run in runs.values() if run.algorithm in MERGING]
    members, text = lineup.of_runs(runs, state.run().known), state.get("text", examples.opening(merging))
    hidden = set() if state.get("rows") == "all" else set(MORE) - {state.get("method")}
    return Lineup(
        members=[each for each in members if each.name not in hidden],
        spare=[each for each in members if each.name in hidden],
        first=PRUNING[0] if state.prunes else DEFAULT,
        details=DETAILS,
        text=text,
        markers=state.get("markers") == "true",
        ids=state.get("ids") == "true",
        tools=(_words_to_try(merging), _switches(state)),
        note=_known_note(state, merging, has_pruning=len(merging) < len(runs)),
    )


def _words_to_try(runs: list[AnyRun]) -> Child:
    words = [
        action("button.link", "add", kind, t(f"segment.example.{kind}")) for kind in examples.offered(runs)
    ]
    return el("span", t("segment.try")), words, action("button.link", "classic", "", h("segment.classic"))


def _switches(state: State) -> Child:
    every = state.get("rows") == "all"
    more = action(
        "button.link",
        "rows",
        "" if every else "all",
        t("rows.fewer" if every else "rows.more"),
        data_key="rows",
    )
    return [toggle(name, state.get(name) == "true") for name in ("markers", "ids")], more


def _known_merges(state: State, work: Work) -> Iterator[Element]:
    most, known = max(run.log.steps for run in _merging_runs(state, work)), state.run().known
    if most:
        yield Slider("known", t("segment.known"), most if known is None else min(known, most), most)
    yield help_line(h("segment.known_help" if most else "rules.none"))


def _known_note(state: State, runs: list[AnyRun], *, has_pruning: bool) -> Html | None:
    most, known = max(run.log.steps for run in runs), state.run().known
    if known is None or known >= most:
        return None
    undo = action("button.link.unpresented", "known", "", t("segment.known_all"))
    pruned = [h("pruning.no_merges"), " "] if has_pruning else None
    return el("p.help", h("segment.known_note", known=known, n=most), " ", pruned, undo)


def _merging_runs(state: State, work: Work) -> list[AnyRun]:
    return list(train(work, *lineup.recipes(state.recipe).values()))


def _know(state: State, merges: int | str, _: object) -> State:
    return changes.set_run(state, replace(state.run(), known=None if merges == "" else abs(int(merges))))


def _add_example(state: State, kind: str, work: Work) -> State:
    """At the front, where it is seen at once however long the text is."""
    runs = _merging_runs(state, work)
    word, typed = examples.offered(runs).get(kind, ""), state.get("text", examples.opening(runs))
    text = typed if typed.split()[:1] == [word] else f"{word} {typed}".strip()
    longest = max(split_words(word, runs[0].log.settings), key=len, default=None)
    return changes.go(changes.set_params(state, text=text, at=None, word=longest), 0)


def _show_classic(state: State, *_: object) -> State:
    visiting = changes.look_at(state, "segment", "classic", {})
    return changes.cover(visiting, text=CLASSIC_TEXT, word="lowest", at=None, detail=None, method=None)


def _open_merge(state: State, step: str, _: object) -> State:
    """Show this very run on Merges, just before the merge."""
    merging = lineup.recipes(state.recipe)
    recipe = merging.get(state.get("method"), merging[DEFAULT])
    return changes.go(changes.look_at(state, "merges", state.source.name, recipe.options), int(step) - 1)


SCREEN = Screen(
    "segment",
    draw,
    parameters={**screen.PARAMETERS, "method": (*ALGORITHMS, "bytes"), "rows": ("all",), "markers": SWITCH},
    actions={
        **screen.ACTIONS,
        "known": _know,
        "add": _add_example,
        "classic": _show_classic,
        "step": _open_merge,
    },
    arrive=older_links.rewritten,
)
