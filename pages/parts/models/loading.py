"""The real models that a user has chosen. Nothing is downloaded until they ask, and few stay in memory."""

import threading
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st
from cachetools import LRUCache

from mergelab.views.models.loaded import UPLOAD, File, Loaded
from pages.host import runs
from pages.host.jobs import Task
from pages.host.session import current
from pages.host.view import Upload
from tokenizer import real
from tokenizer.errors import InputError
from tokenizer.limits import MB
from tokenizer.real import OFFERED, hub
from tokenizer.real.assumptions import CHOICES, Given

DEFAULT = "gpt2,bert"
MOST_SHOWN, LONGEST_TITLE = 6, 40
#: A model takes some twenty times its file's size in memory. GPT-2, the BERTs, T5 and SmolLM2 fit together.
#: A large file counts for a third, so that two of them do not push out the small ones at every key press.
MOST_FILE_BYTES = 12 * MB

_lock = threading.Lock()
_budget = hub.Budget()
_loaded: "LRUCache[str, File]" = LRUCache(
    MOST_FILE_BYTES, getsizeof=lambda file: min(max(len(file.data), MB // 2), MOST_FILE_BYTES // 3)
)


@dataclass
class Requests:
    """One user's dealings with the Hub."""

    asked: set[str] = field(default_factory=set)
    #: Kept, so that every key press does not wait for the network again.
    failed: dict[str, InputError] = field(default_factory=dict)


@dataclass
class Fetched:
    """What became of each chosen name."""

    shown: list[Loaded] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    failed: dict[str, InputError] = field(default_factory=dict)
    #: Those that come after the last that fits.
    crowded: list[str] = field(default_factory=list)
    #: Whether a link names a file, which stayed with whoever made the link.
    file_missing: bool = False


def requests() -> Requests:
    found: Requests = st.session_state.setdefault("model_requests", Requests())
    return found


def chosen() -> list[str]:
    return list(dict.fromkeys(filter(None, current().get("models", DEFAULT).split(","))))


def choose(names: list[str]) -> None:
    """Choosing a model is asking for it."""
    ask([name for name in names if name not in chosen()])
    current().set("models", ",".join(dict.fromkeys(names)))


def remove(*names: str) -> None:
    choose([other for other in chosen() if other not in names])


def ask(names: list[str]) -> None:
    requests().asked.update(names)
    requests().failed = {name: error for name, error in requests().failed.items() if name not in names}


def add(typed: str) -> None:
    """A name or an address. It joins the chosen ones only once its model has opened."""
    full = hub.hub_name(typed)
    name = next((key for key, (_, offered) in OFFERED.items() if offered == full), full)
    _from_hub(name, asked=True)
    _show(name)


def take_upload(filename: str, data: bytes) -> None:
    """A file that does not open leaves the one before it in place."""
    view, upload = current(), Upload(filename, data)
    _from_file(upload, {})
    view.uploads[UPLOAD] = upload
    for setting in CHOICES:
        view.set(f"assume_{setting}", None)
    _show(UPLOAD)


def assume(setting: str, value: str | bool) -> None:
    """A choice under which the file does not open is refused, and the one before it stays."""
    view = current()
    _from_file(view.uploads[UPLOAD], _given() | {setting: value})
    view.choose(f"assume_{setting}", str(value).lower())


def title(name: str) -> str:
    upload = current().uploads.get(UPLOAD)
    full = upload.name if upload and name == UPLOAD else OFFERED[name][0] if name in OFFERED else name
    return full if len(full) <= LONGEST_TITLE else "…" + full[-LONGEST_TITLE:]


def fetch(names: list[str]) -> Fetched:
    """Only models that open count towards `MOST_SHOWN`."""
    own, found = requests(), Fetched()
    for name in names:
        if name == UPLOAD and UPLOAD not in current().uploads:
            found.file_missing = True
        elif len(found.shown) == MOST_SHOWN:
            found.crowded.append(name)
        elif file := None if name in own.failed else _tried(name, names):
            found.shown.append(Loaded(name, title(name), file))
        elif name in own.failed:
            found.failed[name] = own.failed[name]
        else:
            found.waiting.append(name)
    return found


def _show(name: str) -> None:
    ask([name])
    choose([*chosen(), name])
    current().choose("model", name)


def _tried(name: str, names: list[str]) -> File | None:
    own = requests()
    try:
        if name == UPLOAD:
            return _from_file(current().uploads[UPLOAD], _given())
        return _from_hub(name, asked=name in own.asked)
    except InputError as error:
        own.failed[name] = error.with_traceback(None)
        if error.code in hub.NO_CONNECTION:  # one wait for the network is enough
            others = [other for other in names if other in own.asked - {UPLOAD} and not _at_hand(other)]
            own.failed |= {other: InputError(error.code, **error.facts | {"name": other}) for other in others}
        return None


def _at_hand(name: str) -> bool:
    try:
        return hub.cached(name) is not None
    except InputError:
        return True  # its own message says more


def _given() -> dict[str, Any]:
    """The assumptions that the user has changed."""
    given = {}
    for setting, choices in CHOICES.items():
        values = {str(value).lower(): value for value in choices}
        if written := current().choice(f"assume_{setting}", ["", *values]):
            given[setting] = values[written]
    return given


def _from_file(upload: Upload, given: Given) -> File:
    return _opened(f"{UPLOAD} {upload.key} {sorted(given.items())}", upload.data, upload.name, **given)


def _from_hub(name: str, *, asked: bool) -> File | None:
    key = hub.hub_name(name)
    with _lock:
        if key in _loaded:
            return _loaded[key]
    data = hub.cached(key)
    if data is None and asked:
        task = Task(f"download {key}", partial(hub.download, budget=_budget), (key,), light=True)
        (data,) = runs.wait([task], "progress.download")
    return None if data is None else _opened(key, data)


def _opened(key: str, data: bytes, filename: str = "", **given: Any) -> File:
    with _lock:  # a class asks at once, and the model is built once
        if key not in _loaded:
            _loaded[key] = File(key, real.load(data, filename, **given), data)
        return _loaded[key]
