"""The real models that a user has chosen. Nothing is downloaded until they ask, and few stay in memory."""

import threading
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from cachetools import LRUCache

from mergelab.views.models.loaded import Loaded
from pages.host import runs
from pages.host.jobs import Task
from pages.host.session import current
from pages.host.view import Upload
from tokenizer import real
from tokenizer.errors import InputError
from tokenizer.limits import MB
from tokenizer.real import OFFERED, RealModel, hub

DEFAULT = "gpt2,bert"
UPLOAD = "(file)"  # no Hub name has brackets
MOST_CHOSEN, LONGEST_TITLE = 6, 40
#: A model takes some twenty times its file's size in memory. GPT-2, the BERTs, T5 and SmolLM2 fit together.
MOST_FILE_BYTES = 12 * MB

_lock = threading.Lock()
_budget = hub.Budget()
_loaded: "LRUCache[str, tuple[RealModel, int]]" = LRUCache(MOST_FILE_BYTES, getsizeof=lambda entry: entry[1])


@dataclass
class Requests:
    """One user's dealings with the Hub."""

    asked: set[str] = field(default_factory=set)
    #: Kept, so that every key press does not wait for the network again.
    failed: dict[str, InputError] = field(default_factory=dict)


def requests() -> Requests:
    found: Requests = st.session_state.setdefault("model_requests", Requests())
    return found


def _upload() -> Upload:
    return current().uploads[UPLOAD]


def chosen() -> list[str]:
    names = dict.fromkeys(filter(None, current().get("models", DEFAULT).split(",")))
    return [name for name in names if name != UPLOAD or UPLOAD in current().uploads][:MOST_CHOSEN]


def choose(names: list[str]) -> None:
    """Choosing a model is asking for it."""
    ask([name for name in names if name not in chosen()])
    current().set("models", ",".join(list(dict.fromkeys(names))[-MOST_CHOSEN:]))


def ask(names: list[str]) -> None:
    requests().asked.update(names)
    requests().failed = {name: error for name, error in requests().failed.items() if name not in names}


def take_upload(filename: str, data: bytes) -> None:
    current().uploads[UPLOAD] = Upload(filename, data)
    ask([UPLOAD])
    choose([*chosen(), UPLOAD])


def title(name: str) -> str:
    full = _upload().name if name == UPLOAD else OFFERED[name][0] if name in OFFERED else name
    return full if len(full) <= LONGEST_TITLE else "…" + full[-LONGEST_TITLE:]


def fetch(names: list[str]) -> list[Loaded]:
    """Those that are at hand or were asked for. `requests().failed` says what became of the others."""
    own, found = requests(), []
    for name in names:
        key = _upload().key if name == UPLOAD else OFFERED[name][1] if name in OFFERED else name
        try:
            model = None if name in own.failed else _load(name, key)
        except InputError as error:
            own.failed[name] = error.with_traceback(None)
            if error.code in hub.NO_CONNECTION:  # one wait for the network is enough
                own.failed |= {
                    other: error for other in names if other in own.asked - {UPLOAD} and not _at_hand(other)
                }
        else:
            found += [Loaded(name, title(name), key, model)] if model else []
    return found


def _at_hand(name: str) -> bool:
    try:
        return hub.cached(OFFERED[name][1] if name in OFFERED else name) is not None
    except InputError:
        return True  # its own message says more


def _load(name: str, key: str) -> RealModel | None:
    own, slot = requests(), f"{name == UPLOAD} {key}"
    with _lock:
        if slot in _loaded:
            return _loaded[slot][0]
    data = _upload().data if name == UPLOAD else hub.cached(key)
    if data is None and name in own.asked:
        task = Task(f"download {key}", partial(hub.download, budget=_budget), (key,), light=True)
        (data,) = runs.wait([task], "progress.download")
    if data is None:
        return None
    with _lock:  # a class asks at once, and the model is built once
        if slot not in _loaded:
            model = real.load(data, _upload().name if name == UPLOAD else "")
            _loaded[slot] = model, min(max(len(data), MB // 2), MOST_FILE_BYTES // 2)
        return _loaded[slot][0]
