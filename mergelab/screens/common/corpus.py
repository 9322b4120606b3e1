"""Choosing the corpus and the algorithm, and the line that says how the corpus was read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from mergelab.controls import Button, Choice, Element, Interactive
from mergelab.i18n import h, t
from mergelab.recipes import CUSTOM
from mergelab.run import AnyRun
from mergelab.screens.screen import Handler, Notice
from mergelab.state import changes
from mergelab.state.state import State
from mergelab.views.html import Html, action, el, join
from tokenizer.corpora import BUILT_IN
from tokenizer.reading import ENCODINGS, READINGS
from tokenizer.settings import check_choice

LINES_NAMED = 5
#: The last entry of a list of corpora, which opens "Use my own text".
NEW_TEXT = "(new)"


def picker(state: State, width: int = 270) -> Choice:
    return corpus_list(t("corpus.label"), names(state), state.source.name, width)


def corpus_list(
    label: str, options: Mapping[str, str], value: str, width: int, name: str = "corpus"
) -> Choice:
    """The one look of a list of corpora, whatever a page offers in it."""
    return Choice(name, label, options, value, labelled=False, icon="description", width=width)


def names(state: State, built_in: tuple[str, ...] = tuple(BUILT_IN)) -> dict[str, str]:
    offered = [*built_in, *([CUSTOM] if state.own else [])]
    return {name: t(f"corpus.{name}") for name in offered} | {NEW_TEXT: t("own.open") + "…"}


def pick(state: State, name: str, *_: object) -> State:
    check_choice("corpus", name, (*BUILT_IN, NEW_TEXT, *([CUSTOM] if state.own else [])))
    return replace(state, opened="own") if name == NEW_TEXT else changes.pick(state, name)


def buttons_or_list(
    name: str, label: str, options: Mapping[str, str], value: str, width: int
) -> list[Choice]:
    """Buttons, and in their place on a phone a list of this width."""
    return [
        Choice(name, label, options, value, "buttons", labelled=False, place="wide"),
        Choice(name, label, options, value, labelled=False, place="narrow", width=width),
    ]


def algorithm_picker(state: State) -> list[Choice]:
    options = {name: t(f"algorithm.{name}") for name in state.algorithms}
    return buttons_or_list("setting_algorithm", t("settings.algorithm.label"), options, state.algorithm, 130)


def provenance(run: AnyRun) -> Iterator[Element]:
    """Where the corpus came from or how it was read, with the other reading on offer."""
    source, reading = run.recipe.source, run.reading
    sizes = {"distinct": len(run.log.words), "running": run.log.counts.sum()}
    if source.name != CUSTOM:
        if not source.small or run.passage:
            credit = source.name if source.name in ("korean", "everyday", "paragraph") else "wordfreq"
            yield el("p.provenance", h(f"corpus.credit.{credit}", **sizes))
        return
    other, skipped = "counts" if reading.form == "text" else "text", reading.skipped_lines
    lines = ", ".join(map(str, skipped[:LINES_NAMED])) + "…" * (len(skipped) > LINES_NAMED)
    parts = [
        h(f"own.read.{'saved' if reading.prepared else reading.form}", **sizes),
        _encoding_picker(reading.encoding) if reading.encoding else None,
        h("own.read.skipped", lines=lines, n=len(skipped)) if lines else None,
        None if reading.prepared else action("button.link", "read_as", other, t(f"own.read_as.{other}")),
    ]
    yield Interactive("provenance", el("p.provenance", join(parts, " ")))


def provenance_above(run: AnyRun) -> Iterator[Notice]:
    return map(Notice, provenance(run))


def remedies(state: State) -> Iterator[Element]:
    """After an error, the ways to take back how the corpus is read."""
    if state.source.read_as == "counts":
        yield Button("read_as", t("own.read_as.text"), "text")
    if state.source.encoding != "auto":
        yield Interactive("encoding", el("p.provenance", _encoding_picker(state.source.encoding)))


def _encoding_picker(used: str) -> Html:
    """Detection can misread a very short file."""
    options = [el("option", name, selected=name == used) for name in ENCODINGS]
    return el("label.encoding", t("encoding.label"), " ", el("select", options, data_input="encoding"))


def _rereading(setting: str, choices: tuple[str, ...]) -> Handler:
    def reread(state: State, value: str, _: object) -> State:
        check_choice(setting, value, choices)
        return replace(state, own=state.own and replace(state.own, **{setting: value}))

    return reread


ACTIONS: dict[str, Handler] = {
    "corpus": pick,
    "read_as": _rereading("read_as", tuple(READINGS)),
    "encoding": _rereading("encoding", tuple(ENCODINGS)),
}
