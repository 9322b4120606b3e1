"""The real models that a user has chosen. Nothing is downloaded until they ask."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mergelab import real_models
from mergelab.screens.screen import Handler
from mergelab.screens.segment import screen
from mergelab.state import changes
from mergelab.state.address import Parameters
from mergelab.state.state import State, Upload
from mergelab.work import Identified, Task, Work
from tokenizer.errors import InputError
from tokenizer.real import OFFERED, RealModel, hub
from tokenizer.real.assumptions import CHOICES
from tokenizer.settings import check_choice

#: In a link, the names of what is not on the Hub, where no name has brackets.
UPLOAD, YOURS = "(file)", "(yours)"
DEFAULT = "gpt2,bert"
MOST_SHOWN, MOST_TRIED, LONGEST_TITLE = 6, 24, 40


@dataclass
class Opened:
    """What became of each chosen name."""

    models: dict[str, Identified[RealModel]] = field(default_factory=dict)
    not_downloaded: list[str] = field(default_factory=list)
    failed: dict[str, InputError] = field(default_factory=dict)
    #: Those that come after the last that fits.
    crowded: list[str] = field(default_factory=list)
    #: Whether a link names a file, which stayed with whoever made the link.
    file_missing: bool = False


def chosen(state: State) -> list[str]:
    return list(dict.fromkeys(filter(None, state.get("models", DEFAULT).split(","))))


def title(state: State, name: str) -> str:
    upload = state.uploads.get(UPLOAD)
    full = upload.name if upload and name == UPLOAD else OFFERED[name][0] if name in OFFERED else name
    return full if len(full) <= LONGEST_TITLE else "…" + full[-LONGEST_TITLE:]


def open_models(state: State, work: Work, names: Sequence[str]) -> Opened:
    """Only models that open count towards `MOST_SHOWN`."""
    names, found = list(names), Opened()
    if UPLOAD in names and UPLOAD not in state.uploads:
        names.remove(UPLOAD)
        found.file_missing = True
    names, found.crowded = names[:MOST_TRIED], names[MOST_TRIED:]
    while names and (room := MOST_SHOWN - len(found.models)):
        _open(state, work, names[:room], found)
        names = names[room:]
    found.crowded[:0] = names
    return found


def _open(state: State, work: Work, names: list[str], found: Opened) -> None:
    asked = [name for name in names if name in state.downloads]
    downloads = [Task(real_models.download, name, state.downloads[name]) for name in asked]
    for name, failure in zip(asked, work.outcomes(downloads, "download"), strict=True):
        found.failed |= {name: failure} if failure else {}
    tasks: dict[str, Task[Any]] = {}
    for name in filter(lambda name: name not in found.failed, names):
        try:
            tasks[name] = _opening_file(state) if name == UPLOAD else real_models.opening(name)
        except InputError as error:
            found.failed[name] = error
    for (name, task), model in zip(tasks.items(), work.outcomes(list(tasks.values())), strict=True):
        if isinstance(model, InputError):
            found.failed[name] = model
        elif model is None:
            found.not_downloaded.append(name)
        else:
            found.models[name] = Identified(task.key, model)


def _opening_file(state: State) -> Task[RealModel]:
    """With the assumptions that the user has changed."""
    assumed = {
        setting: value
        for setting, choices in CHOICES.items()
        for value in choices
        if state.get(f"assume_{setting}") == changes.as_text(value)
    }
    return Task(real_models.open_upload, state.uploads[UPLOAD], assumed)


def request(state: State, names: Sequence[str]) -> State:
    """Ask for a download, or for another try."""
    requests = {name: secrets.token_hex(8) for name in names if name != UPLOAD}
    return replace(state, downloads={**state.downloads, **requests})


def choose(state: State, names: Sequence[str]) -> State:
    """Choosing a model is asking for it."""
    state = request(state, [name for name in names if name not in chosen(state)])
    return changes.set_params(state, models=",".join(dict.fromkeys(names)))


def _choose_offered(state: State, names: list[str], _: object) -> State:
    kept = [name for name in chosen(state) if name in names or name not in OFFERED]
    return choose(state, [*kept, *names])


def _show(state: State, name: str) -> State:
    state = request(choose(state, [*chosen(state), name]), [name])
    return replace(screen.look_into(state, name), opened="")


def _add(state: State, typed: str, _: object) -> State:
    """A name or an address. One that is refused stays in its box."""
    try:
        return (
            _show(changes.set_local(state, hub_name=None), hub.short_name(typed)) if typed.strip() else state
        )
    except InputError as error:
        return changes.notify(changes.set_local(state, hub_name=typed), error)


def _take_file(state: State, upload: Upload, work: Work) -> State:
    """A file that does not open leaves the one before it in place."""
    unassumed = dict.fromkeys(f"assume_{setting}" for setting in CHOICES)
    state = changes.set_params(changes.hold(state, UPLOAD, upload), **unassumed)
    work.result(_opening_file(state))
    return _show(state, UPLOAD)


def _assuming(setting: str) -> Handler:
    def assume(state: State, value: str | bool, work: Work) -> State:
        """A choice under which the file does not open is refused, and the one before it stays."""
        check_choice(setting, value, CHOICES[setting])
        state = changes.set_params(state, **{f"assume_{setting}": value})
        work.result(_opening_file(state))
        return changes.go(state, 0)

    return assume


PARAMETERS: Parameters = {
    "models": str,
    "model": str,
    **{f"assume_{setting}": tuple(map(changes.as_text, choices)) for setting, choices in CHOICES.items()},
}
ACTIONS: dict[str, Handler] = {
    "offered": _choose_offered,
    "hub_name": _add,
    "model_file": _take_file,
    "download": lambda state, names, _: request(state, names.split(",")),
    "remove": lambda state, name, _: choose(state, [other for other in chosen(state) if other != name]),
    # In front, where it is sure to fit.
    "put_first": lambda state, name, _: request(choose(state, [name, *chosen(state)]), [name]),
    **{f"assume_{setting}": _assuming(setting) for setting in CHOICES},
}
