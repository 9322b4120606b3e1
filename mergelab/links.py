"""Writes links to the app, and packs a corpus into one. `docs/links.md` describes the parameters."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from mergelab.i18n import language
from mergelab.recipes import CUSTOM, Source
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.settings import CHOICES

#: Leaves room within 8 KB for the host, the path and the step.
MOST_QUERY_BYTES = 7_500


MOST_UNPACKED_BYTES = 200_000


def link(page: str, source: Source, options: Mapping[str, Any], step: int = 0, **params: str) -> str:
    """The address of a view, relative to any page, in the current language."""
    query, _ = query_of(source, options, {"lang": language(), **params})
    return f"./{'' if page == 'merges' else page}?{f'step={step}&' if step else ''}{query}"


def query_of(
    source: Source | None, options: Mapping[str, Any], others: Mapping[str, str]
) -> tuple[str, list[str]]:
    """The query, and the parameters that were too long to go in it."""
    params: dict[str, Any] = {"corpus": source.name} if source else {}
    for name, value in options.items():
        if name == "force":
            params[name] = [" ".join(map(str, forced)).rstrip() for forced in value]
        elif name == "special_tokens":
            params["special_token"] = list(value)
        else:
            params[name] = value if name == "pattern" else str(value).lower()
    params |= others
    left_out = []
    if source and source.name == CUSTOM:
        params |= {"read_as": source.read_as} if source.read_as != "auto" else {}
        if data := packed(source):
            params["data"] = data
        else:
            left_out.append("data")

    parts = {name: urlencode({name: value}, doseq=True, errors="replace") for name, value in params.items()}
    while len(query := "&".join(filter(None, parts.values()))) > MOST_QUERY_BYTES:
        left_out.append(max(parts, key=lambda name: len(parts[name])))
        del parts[left_out[-1]]
    return query, left_out


def packed(source: Source) -> str | None:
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


def unpacked(text: str) -> str | bytes | Corpus:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MOST_UNPACKED_BYTES)
        kind, raw = data[:1], data[1:]
        if unpacker.eof and kind in (b"t", b"f"):  # the end holds a checksum
            return raw.decode() if kind == b"t" else raw
        if unpacker.eof and kind == b"w":
            match json.loads(raw):
                case [dict(words), [str(split), bool(lower), *rest]] if split in CHOICES["split"] and all(
                    words
                ):
                    "".join(words).encode()
                    return Corpus(words, prepared=(split, lower, *map(_plain, rest)))
    except (ValueError, RecursionError, zlib.error):
        pass
    raise InputError("link_damaged")


def _plain(value: object) -> object:
    if not isinstance(value, str | bool | None):
        raise ValueError(value)
    return value
