"""Where a corpus comes from: a built-in name, pasted text or a file, which may be a saved run."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from tokenizer import limits, logfile
from tokenizer.corpora import BUILT_IN, override
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.reading import read_corpus

_START = 400
# White space, and what is left of a byte-order mark and of UTF-16.
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def read_stream(file: BinaryIO) -> bytes:
    """A corpus or a saved run. Reading ends just past the limit, so no input can fill the memory."""
    start = file.read(_START)
    kind = "log_bytes" if start.lstrip(_BEFORE_JSON).startswith(b"{") else "corpus_bytes"
    most = max(limits.limit(kind), limits.limit("corpus_bytes"))
    data = start + file.read(max(0, most + 1 - len(start)))
    if len(data) > most:
        kind = "log_bytes" if logfile.looks_like_log(data) else "corpus_bytes"
        limits.check(kind, os.fstat(file.fileno()).st_size if file.seekable() else 0)
        raise InputError("limit_stream", limit=limits.limit(kind))  # a pipe does not tell its size
    return data


def open_data(
    data: bytes | str, read_as: str, given: Mapping[str, Any], encoding: str = "auto"
) -> tuple[Corpus, dict[str, Any]]:
    """The corpus in `data` and the settings to train it with. A saved run brings its own as defaults."""
    if read_as == "auto" and logfile.looks_like_log(data):
        log = logfile.from_json(data)
        return logfile.corpus_of(log), override(asdict(log.settings), given)
    return read_corpus(data, read_as, encoding), dict(given)


def open_named(
    name: str, read_as: str, given: Mapping[str, Any], encoding: str = "auto"
) -> tuple[Corpus, dict[str, Any]]:
    """The same for a built-in name or a path. A built-in name wins: write `./classic` for the file."""
    if name in BUILT_IN:
        return BUILT_IN[name].corpus(), BUILT_IN[name].options(given)
    try:
        exists = Path(name).exists()
    except (OSError, ValueError):
        exists = False
    if not exists:
        raise InputError("no_such_corpus", name=name, choices=" ".join(BUILT_IN))
    try:
        with Path(name).open("rb") as file:
            data = read_stream(file)
    except OSError as error:
        raise InputError("unreadable_file", name=name, reason=error.strerror) from None
    return open_data(data, read_as, given, encoding)


def largest_input() -> int:
    return max(limits.limit("corpus_bytes"), limits.limit("log_bytes"))
