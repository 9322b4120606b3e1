"""What a visitor's browser keeps for them, and its way back into a new session. See `app/keeping.js`."""

import base64
import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl
from weakref import WeakValueDictionary

from mergelab import links
from mergelab.recipes import CUSTOM, Source
from pages.host import address
from pages.host.view import TYPED, Saved, Upload, View
from tokenizer.errors import InputError
from tokenizer.limits import MB
from tokenizer.settings import Settings

MOST_RUNS = 50
#: All of them come back in one message, which Streamlit limits to 200 MB.
LARGEST_UPLOAD = 50 * MB

_views: "WeakValueDictionary[str, View]" = WeakValueDictionary()


def publish(view: View) -> dict[str, Any]:
    """The state to keep, if there is any, and the digests of the files that the browser can now fetch."""
    _views[view.session] = view
    own, uploads = view.own, _uploads(view)
    saved = view.saved.get(own.key) if own else None
    overruled = [(key, kept) for key, kept in view.runs.items() if kept.force][-MOST_RUNS:]
    state = {
        "own": own and [own.key, own.read_as, own.encoding],
        "saved": saved and [saved.options, saved.algorithm],
        "uploads": {use: [each.key, each.name] for use, each in uploads.items()},
        "runs": {key: [kept.force, kept.params.get("further")] for key, kept in overruled},
        "params": {page: params for page, params in view.params.items() if params.keys() & TYPED},
    }
    return {
        "state": json.dumps(state, ensure_ascii=False) if any(state.values()) else "",
        "files": [each.key for each in (own, *uploads.values()) if each],
    }


def file(session: str, digest: str) -> bytes | None:
    """Only the visitor's own browser knows their session's name."""
    if (view := _views.get(session)) is None:
        return None
    if (own := view.own) and own.key == digest:
        return links.as_bytes(own.data)
    return next((each.data for each in _uploads(view).values() if each.key == digest), None)


def restore(view: View, message: str) -> None:
    """Make the view what the browser kept, and then what its address says."""
    if view.restored:
        return
    here, sent = view.page, json.loads(message)
    # All that this session has seen is the address that the tab first had.
    vars(view).update(vars(View(view.language, page=sent["page"], session=view.session, restored=True)))
    try:
        _take_back(view, sent)
    except (ValueError, TypeError, LookupError, AttributeError):  # damaged, or from another version
        view.runs.clear()
        address.read(sent["address"], view)
        view.notices.append(InputError("not_restored"))
    view.arrive(here)


def _take_back(view: View, sent: Mapping[str, Any]) -> None:
    state = json.loads(sent.get("state") or "{}")
    files = {digest: base64.b64decode(text) for digest, text in sent["files"].items()}
    missing = _take_files(view, state, files)
    _take_work(view, state)
    address.read(sent["address"], view)
    if _without_step(sent["address"]) == _without_step(sent.get("query", "")):
        _take_work(view, state)  # the tab's own address, which lacks whatever was too long for it
        name, text = sent.get("typed") or ("", "")
        if name in TYPED:
            view.set(name, str(text))
    pasted = view.own.data if view.own and isinstance(view.own.data, str) else ""
    view.draft = pasted if sent.get("draft") is None else str(sent["draft"])
    brought_back = view.uploads or (view.own and "data=" not in sent["address"])
    view.offer_to_forget = bool(brought_back) and not view.awaited
    if missing and not view.awaited:
        view.notices.append(InputError("not_restored"))


def _take_files(view: View, state: Mapping[str, Any], files: Mapping[str, bytes]) -> bool:
    """Whether any is missing."""
    missing = False
    for use, (digest, name) in state.get("uploads", {}).items():
        if digest in files:
            view.uploads[use] = Upload(str(name), files[digest])
        missing |= digest not in files
    if state.get("own"):
        digest, read_as, encoding = state["own"]
        if digest not in files:
            return True
        view.own = Source(CUSTOM, links.from_bytes(files[digest]), str(read_as), str(encoding))
        if state["saved"]:
            options, algorithm = state["saved"]
            checked = Settings(**options)
            view.saved[view.own.key] = Saved({name: getattr(checked, name) for name in options}, algorithm)
    return missing


def _take_work(view: View, state: Mapping[str, Any]) -> None:
    for key, (force, further) in state.get("runs", {}).items():
        kept = view.runs[key]
        kept.force = Settings(force=force).force
        kept.params |= {"further": str(int(further))} if further else {}
    for page, params in state.get("params", {}).items():
        view.params[page] = {name: str(params[name]) for name in address.PAGE_PARAMS if name in params}


def _uploads(view: View) -> dict[str, Upload]:
    return {use: each for use, each in view.uploads.copy().items() if len(each.data) <= LARGEST_UPLOAD}


def _without_step(query: str) -> list[tuple[str, str]]:
    return [pair for pair in parse_qsl(query) if pair[0] != "step"]
