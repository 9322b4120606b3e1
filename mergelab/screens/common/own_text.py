"""The dialog for the user's own corpus: paste it, upload it, or edit the current words in a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from mergelab import recipes
from mergelab.controls import Button, Choice, Dialog, Element, File, Group, Messages, Tabs, Text, WordTable
from mergelab.i18n import h, t
from mergelab.recipes import CUSTOM, Source
from mergelab.screens.common import awaiting
from mergelab.screens.screen import Handler, guarded, help_line
from mergelab.state import changes
from mergelab.state.changes import DRAFT
from mergelab.state.state import State, Upload
from mergelab.views.chips import word_label
from mergelab.views.html import el
from mergelab.work import Task, Work
from tokenizer import limits, logfile
from tokenizer.errors import InputError
from tokenizer.reading import ENCODINGS, READINGS, write_counts
from tokenizer.reading.sources import largest_input
from tokenizer.settings import Settings

MOST_TABLE_ROWS = 200
#: Among the uploads, a file that could not be read. It waits for another encoding or reading.
REFUSED = "refused"


def dialog(state: State, work: Work) -> Dialog:
    panes = {"paste": _paste(state), "upload": _upload(state), "table": _table(state)}
    labels = [t(f"own.tab.{name}") for name in panes]
    tabs = Tabs(labels, [Group(None, guarded(pane), gap="small") for pane in panes.values()])
    kept = help_line(el("span.if-kept", t("kept.here")), el("span.if-unkept", t("kept.denied")))
    foot = Group(None, [kept, Button("forget", t("kept.forget"))], across="center", gap="small")
    return Dialog(t("own.title"), [tabs, Messages(), foot])


def draft(state: State) -> str:
    """What is in the paste box: what was last typed there, or else the corpus that was pasted."""
    if DRAFT in state.uploads:
        return state.uploads[DRAFT].data.decode()
    return state.own.data if state.own and isinstance(state.own.data, str) else ""


def _paste(state: State) -> Iterator[Element]:
    example = "low 5\nlower 2\nnewest 6\nwidest 3"
    yield Text("draft", t("own.paste_label"), draft(state), height=220, placeholder=example)
    use = Button("use_draft", t("own.use"), primary=True)
    yield Group(None, [_reading(state, "paste"), use], across="bottom", spread=True)


def _upload(state: State) -> Iterator[Element]:
    names = {"auto": t("own.reading.auto")} | {name: name for name in ENCODINGS}
    encoding = Choice(
        "local_encoding", t("encoding.title"), names, state.local.get("encoding", "auto"), width=170
    )
    yield Group(None, [_reading(state, "upload"), encoding], across="bottom", spread=True)
    yield File("use_file", t("own.upload_label"), largest_input())
    yield help_line(h("own.upload_help", megabytes=limits.limit("corpus_bytes") // limits.MB))
    if refused := state.uploads.get(REFUSED):
        said = el("p", h("own.refused", name=word_label(refused.name, 60)))
        yield Group(None, [said, Button("retry_file", t("models.retry"))], across="center")


def _table(state: State) -> Iterator[Element]:
    words = state.source.corpus().words(state.recipe().settings) if state.source.small else None
    if words and len(words) <= MOST_TABLE_ROWS:
        yield WordTable("use_table", t("own.use"), (t("table.word"), t("table.count")), words)
    else:
        yield help_line(h("own.table_too_large", most=MOST_TABLE_ROWS))


def _reading(state: State, tab: str) -> Choice:
    names, value = {name: t(f"own.reading.{name}") for name in READINGS}, state.local.get(f"{tab}_as", "auto")
    return Choice(f"local_{tab}_as", t("own.reading.label"), names, value, "buttons")


def table_counts(rows: Sequence[tuple[str | None, Any]]) -> dict[str, int]:
    """The words of an edited table. Empty rows are passed over, and a repeated word's counts add up."""
    words: Counter[str] = Counter()
    for line, (word, count) in enumerate(rows, 1):
        if not word and count is None:
            continue
        if not word or count is None or count < 1 or count != int(count):
            raise InputError("table_row", line=line)
        words[word] += int(count)
    if not words:
        raise InputError("empty_corpus")
    return dict(words)


def _use(state: State, source: Source, work: Work) -> State:
    """Take the corpus only once it has been read, so that a mistake can be put right where it was made."""
    if state.opened != "own":  # the user closed the dialog while it was being read
        return state
    data = source.data
    assert isinstance(data, str | bytes)
    if source.read_as == "auto" and logfile.looks_like_log(data):
        corpus, settings, origin = work.result(Task(recipes.open_saved, source), "training")
        taken = changes.reopen(state, Source(CUSTOM, corpus), _saved_options(settings))
    else:
        limits.check("corpus_bytes", len(data.encode(errors="replace") if isinstance(data, str) else data))
        source, origin = awaiting.as_in_link(state, source), None
        work.result(Task(recipes.check, source), "reading")
        taken = changes.pick(changes.take(state, source), CUSTOM)
    taken = replace(changes.hold(taken, REFUSED, None), opened="")
    return awaiting.supplied(state, taken, origin) if state.awaiting else taken


def _saved_options(settings: Settings) -> dict[str, Any]:
    plain = vars(Settings())
    changed = {name: value for name, value in vars(settings).items() if value != plain[name]}
    # Its `min_count` stands even where it is 1, or the app would choose one by itself.
    return changed | {"min_count": settings.min_count}


def _type(state: State, text: str, _: object) -> State:
    return changes.hold(state, DRAFT, Upload("", text.encode(errors="replace")))


def _use_draft(state: State, _: object, work: Work) -> State:
    text = draft(state)
    state = _use(state, Source(CUSTOM, text, state.local.get("paste_as", "auto")), work)
    return changes.hold(state, DRAFT, None) if state.own and state.own.data == text else state


def _use_file(state: State, upload: Upload, work: Work) -> State:
    read_as, encoding = (state.local.get(name, "auto") for name in ("upload_as", "encoding"))
    try:
        return _use(state, Source(CUSTOM, upload.data, read_as, encoding), work)
    except InputError as error:
        mendable = not error.code.startswith(("limit_", "log_"))
        return changes.notify(changes.hold(state, REFUSED, upload if mendable else None), error)


def _retry_file(state: State, _: object, work: Work) -> State:
    return _use_file(state, state.uploads[REFUSED], work) if REFUSED in state.uploads else state


def _use_table(state: State, rows: Sequence[tuple[str | None, Any]], work: Work) -> State:
    return _use(state, Source(CUSTOM, write_counts(table_counts(rows)), "counts"), work)


ACTIONS: dict[str, Handler] = {
    "draft": _type,
    "use_draft": _use_draft,
    "use_file": _use_file,
    "retry_file": _retry_file,
    "use_table": _use_table,
}
