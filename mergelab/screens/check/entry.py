"""Where the list comes from: typed, a file, the example, or a link to Compare."""

from collections.abc import Iterator
from contextlib import suppress

from mergelab.controls import Button, Choice, Element, File, Group, Switch, Text
from mergelab.i18n import h, t
from mergelab.run import Run, train
from mergelab.screens.check import examples
from mergelab.screens.common import settings
from mergelab.screens.screen import Handler, help_line
from mergelab.state import changes
from mergelab.state.state import State, Upload
from mergelab.views.chips import word_label
from mergelab.views.html import el
from mergelab.work import Task, Work
from tokenizer import limits
from tokenizer.errors import InputError
from tokenizer.typed.meaning import spelled_marker
from tokenizer.typed.merges import read_merges

#: Among the uploads, the file to check. The typed list is there again once it is put away.
HELD = "merges"
KINDS = ("list", "code")


def given(state: State) -> str | Upload:
    return state.uploads.get(HELD) or state.get("homework")


def kind_picker(state: State) -> Choice:
    kinds = {name: t(f"code_check.kind.{name}") for name in KINDS}
    return Choice(
        "checking",
        t("code_check.kind.label"),
        kinds,
        state.get("checking", KINDS[0]),
        "buttons",
        labelled=False,
    )


def controls(state: State, start: Run | None) -> Iterator[Element]:
    yield kind_picker(state)
    yield settings.preset_picker(state, "course")
    if held := state.uploads.get(HELD):
        yield el("p", h("check.file_held", name=word_label(held.name, 60)))
        yield Button("drop_file", t("check.file_drop"))
    else:
        example = examples.placeholder(start) if start else None
        yield Text("homework", t("check.label"), state.get("homework"), height=190, placeholder=example)
        # Leaving the box sends its text, so the button need do nothing more.
        check = Button("check", t("check.run"), primary=True, width=110)
        file = File("hold_file", t("check.file"), limits.limit("log_bytes"), labelled=False)
        yield Group("check_buttons", [check, file], across="center")
    yield Switch("strict", t("check.strict"), state.get("strict") == "true")
    yield help_line(h("check.strict_help"))


def take_over(state: State) -> State:
    """Open the `homework` of a link to Compare, which uses no marker unless it is chosen or spelled."""
    text, options, source, spelled = state.get("homework"), state.settings(), state.source, None
    with suppress(InputError):  # the page will say why
        spelled = spelled_marker((merge.names for merge in read_merges(text).merges), lambda _: False)
    state = changes.turn_to(changes.set_params(state, homework=None), "check")
    unmarked = not spelled and options.get("marker", "auto") == "auto"
    if unmarked and source.options(options).get("marker") != "none":
        state = changes.look_at(state, "check", source.name, options | {"marker": "none"})
    return changes.set_params(_hold(state, None), homework=text)


def _hold(state: State, upload: Upload | None, *_: object) -> State:
    return changes.set_params(changes.hold(state, HELD, upload), part=None)


def _example(state: State, _: object, work: Work) -> State:
    (run,) = train(work, state.recipe(merges=examples.MERGES, vocab_size=None, force=()))
    with_cause = work.result(Task(examples.with_cause, state.source, run.log.settings))
    return changes.set_params(state, homework=with_cause or examples.with_mistake(run.log), part=None)


ACTIONS: dict[str, Handler] = {
    "homework": lambda state, text, _: changes.set_params(state, homework=text, part=None),
    "strict": lambda state, on, _: changes.set_params(state, strict=on or None),
    "hold_file": _hold,
    "drop_file": lambda state, *_: _hold(state, None),
    "check": lambda state, *_: state,
    "example": _example,
}
