"""“Use my own rules”: trace a word through the rules or the vocabulary of an exercise."""

from collections.abc import Iterator

from mergelab.controls import Choice, Columns, Element, Group, Interactive, Player
from mergelab.i18n import h, t
from mergelab.identity import identity
from mergelab.screens.screen import Handler, text_box
from mergelab.screens.segment.exercises import EXAMPLES, order_note, result, rules_read, vocabulary_read
from mergelab.state import changes
from mergelab.state.address import Parameters
from mergelab.state.state import State
from mergelab.views import notices
from mergelab.views.chips import Chips
from mergelab.views.html import el
from mergelab.views.rows import is_named
from mergelab.views.trace import trace_scene
from tokenizer.encoding import exercises
from tokenizer.settings import CHOICES, check_choice
from tokenizer.typed.vocabulary import read_vocabulary

MOST_CHARACTERS = 2000
#: The names of its own rows.
ROWS = ("by_rank", "longest")


def draw(state: State) -> Iterator[Element]:
    kind, marker = state.get("kind", "rules"), state.get("rules_marker", "auto")
    written, sample = state.get(kind, EXAMPLES[kind][0]), state.get("sample", EXAMPLES[kind][1])
    boxes = [_box(kind, written, t(f"own_rules.box.{kind}")), _box("sample", sample, t("own_rules.sample"))]
    yield Group("unpresented_exercise", [_choices(kind, marker), Columns([3, 2], boxes, "small")])
    if len(sample) > MOST_CHARACTERS:
        yield notices.box("error", h("own_rules.too_long", n=len(sample), most=MOST_CHARACTERS))
        return
    exercise = exercises.work_out(written, sample, marker) if kind == "rules" else None
    model = exercise.model if exercise else exercises.from_vocabulary(written, marker)
    encoding = model.encode(sample)
    named = (word for word in encoding.trace if is_named(word.word, state.get("word")))
    chosen = next(named, next(iter(encoding.trace), None))
    read = (
        [rules_read(exercise), order_note(exercise)]
        if exercise
        else vocabulary_read(model, read_vocabulary(written)[1])
    )
    cut = result(model, encoding, chosen.word, exercise) if chosen else None
    yield Interactive("own_result", el("div.sheet", read, cut))
    if chosen:
        scene = trace_scene(chosen, model.method, model, Chips(model.settings), model.settings.algorithm)
        yield Player(scene, identity((written, marker, chosen.word))[:16], topic="trace")


def _box(name: str, value: str, label: str) -> Group:
    return Group(None, [el("p.help", label, aria_hidden="true"), text_box(name, value, label)], gap="xxsmall")


def _choices(kind: str, marker: str) -> Group:
    kinds = {name: t(f"own_rules.kind.{name}") for name in EXAMPLES}
    markers = {
        name: t("own_rules.detect" if name == "auto" else f"settings.marker.{name}")
        for name in CHOICES["marker"]
    }
    choices = [
        Choice("kind", t("own_rules.kind.label"), kinds, kind, "buttons"),
        Choice("rules_marker", t("settings.marker.label"), markers, marker, width=260),
    ]
    return Group(None, choices, across="bottom", gap="small")


def _choose_kind(state: State, kind: str, _: object) -> State:
    """The vocabulary is spelled out from here on, so that no link takes the typed rules for it."""
    check_choice("kind", kind, tuple(EXAMPLES))
    return changes.set_params(state, kind=kind, vocabulary=state.get("vocabulary", EXAMPLES["vocabulary"][0]))


PARAMETERS: Parameters = {
    **dict.fromkeys(("rules", "vocabulary", "sample"), str),
    "kind": tuple(EXAMPLES),
    "rules_marker": CHOICES["marker"],
}
ACTIONS: dict[str, Handler] = {"kind": _choose_kind}
