"""The view as a query string, and back. `docs/links.md` describes the parameters."""

import base64
import json
import zlib
from collections.abc import Callable
from dataclasses import fields
from typing import Any
from urllib.parse import parse_qsl, urlencode

from mergelab.i18n import LANGUAGES, language
from mergelab.recipes import CUSTOM, Source
from pages.host.view import Start, View
from tokenizer.corpora import BUILT_IN
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.reading import READINGS
from tokenizer.settings import CHOICES, Settings, check_choice

#: Leaves room within 8 KB for the host, the path and the step.
MOST_QUERY_BYTES = 7_500
MOST_UNPACKED_BYTES = 200_000
#: A browser's number field holds no more exactly.
LARGEST_NUMBER = 10**15

SETTINGS = [setting.name for setting in fields(Settings)]
PAGE_PARAMS = (
    *("text", "view", "against", "homework"),
    *("known", "part", "detail", "word", "method", "token", "rules", "kind", "rules_marker", "sample"),
    *("search", "find", "models", "model", "lesson", "screen", "seed", "level", "source", "question"),
)

_SWITCH = {"true": True, "1": True, "false": False, "0": False}
_PARSERS: dict[str, Callable[[str], Any]] = {
    "lowercase": lambda text: _SWITCH[text.lower()],
    "merges": int,
    "vocab_size": int,
    "min_count": int,
    "min_gain": float,
}


def write(view: View) -> tuple[str, list[str]]:
    """The query for this view, and the parameters that were too long to go in it."""
    params: dict[str, Any] = {"corpus": view.source.name} if view.picked else {}
    for name, value in view.options.items():
        if name == "force":
            params[name] = [" ".join(map(str, forced)).rstrip() for forced in value]
        else:
            params[name] = str(value).lower()
    params |= (
        {"lang": view.language} | ({"large": "true"} if view.large_type else {}) | view.params[view.page]
    )
    left_out = []
    if view.source.name == CUSTOM:
        params |= {"read_as": view.source.read_as} if view.source.read_as != "auto" else {}
        if packed := _packed(view.source):
            params["data"] = packed
        else:
            left_out.append("data")

    parts = {name: urlencode({name: value}, doseq=True, errors="replace") for name, value in params.items()}
    while len(query := "&".join(filter(None, parts.values()))) > MOST_QUERY_BYTES:
        left_out.append(max(parts, key=lambda name: len(parts[name])))
        del parts[left_out[-1]]
    return query, left_out


def link(page: str, source: Source, options: dict[str, Any], step: int = 0, **params: str) -> str:
    """The address of a view, relative to any page, in the current language."""
    view = View(language(), page=page, picked=source, options=options, params={page: params})
    return f"./{'' if page == 'merges' else page}?{f'step={step}&' * bool(step)}{write(view)[0]}"


def read(query: str, view: View) -> None:
    """Make the view what the query says. Whatever in it is wrong becomes a notice and is skipped."""
    pairs = parse_qsl(query, keep_blank_values=True)
    params = dict(pairs)
    view.picked, view.options = None, {}
    view.params[view.page] = {name: params[name] for name in PAGE_PARAMS if name in params}
    view.starts[view.page] = Start()
    # `data` without `corpus` is still a corpus.
    for name, text in [*pairs, *[("corpus", CUSTOM)] * ("data" in params and "corpus" not in params)]:
        try:
            _read_one(name, text, params, view)
        except InputError as error:
            view.notices.append(error)


def _read_one(name: str, text: str, params: dict[str, str], view: View) -> None:
    if name == "lang":
        check_choice(name, text, tuple(LANGUAGES))
        view.language = text
    elif name == "large":
        view.large_type = _SWITCH.get(text, False)
    elif name == "step":
        if not text.isdecimal() or len(text) > 9:
            raise InputError("bad_whole_number", setting=name, value=text, least=0)
        view.starts[view.page] = Start(int(text), unchecked=True)
    elif name == "corpus":
        view.picked = _source(text, params, view)
    elif name in SETTINGS:
        value: Any = (
            (*view.options.get("force", ()), _forced(text)) if name == "force" else _parsed(name, text)
        )
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise InputError("link_number", setting=name, value=text, least=1, most=LARGEST_NUMBER)
        view.change(**{name: getattr(Settings(**{name: value}), name)})


def _parsed(name: str, text: str) -> Any:
    try:
        return _PARSERS.get(name, str)(text)
    except (KeyError, ValueError):
        return text  # `Settings` refuses it by name


def _forced(text: str) -> tuple[int, str, str]:
    step, left, right = [*text.split(" ", 2), "", ""][:3]
    if not step.isdecimal() or len(step) > 9:
        raise InputError("bad_force", value=text)
    return int(step), left, right


def _source(name: str, params: dict[str, str], view: View) -> Source:
    if name != CUSTOM:
        if name not in BUILT_IN:
            raise InputError("link_corpus", name=name)
        return Source(name)
    if "data" not in params:
        if view.own:  # the Back button, in the session that has the corpus
            return view.own
        raise InputError("link_without_corpus")
    read_as = params.get("read_as", "auto")
    check_choice("read_as", read_as, READINGS)
    view.own = Source(CUSTOM, _unpacked(params["data"]), read_as)
    view.draft = view.own.data if isinstance(view.own.data, str) else view.draft
    return view.own


def _packed(source: Source) -> str | None:
    """A letter for the kind of data, then the data, compressed. None if it is too large to try."""
    data = source.data
    if len(data.content if isinstance(data, Corpus) else data) > MOST_UNPACKED_BYTES:
        return None
    if isinstance(data, Corpus):
        kind, raw = b"w", json.dumps([data.content, data.prepared], ensure_ascii=False).encode()
    else:
        kind, raw = (b"t", data.encode(errors="replace")) if isinstance(data, str) else (b"f", data)
    if len(raw) >= MOST_UNPACKED_BYTES:
        return None
    return base64.urlsafe_b64encode(zlib.compress(kind + raw)).decode().rstrip("=")


def _unpacked(packed: str) -> str | bytes | Corpus:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_UNPACKED_BYTES)
        kind, raw = data[:1], data[1:]
        if unpacker.eof and kind in (b"t", b"f"):  # the end holds a checksum
            return raw.decode() if kind == b"t" else raw
        if unpacker.eof and kind == b"w":
            match json.loads(raw):
                case [dict(words), [str(split), bool(lower)]] if split in CHOICES["split"] and all(words):
                    "".join(words).encode()
                    return Corpus(words, prepared=(split, lower))
    except (ValueError, RecursionError, zlib.error):
        pass
    raise InputError("link_damaged")
