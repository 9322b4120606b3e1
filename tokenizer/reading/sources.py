"""Where a corpus comes from: a built-in name, pasted text or a file, which may be a saved run."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tokenizer import limits, logfile
from tokenizer.corpora import BUILT_IN, override
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.reading import read_corpus


def read_file(path: str, most: int) -> bytes:
    """A file's bytes. It reads just past `most`, so an endless file cannot fill the memory."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError) as error:
        raise InputError(
            "unreadable_file", name=path, reason=getattr(error, "strerror", str(error))
        ) from None


def open_data(data: bytes | str, read_as: str, given: Mapping[str, Any]) -> tuple[Corpus, dict[str, Any]]:
    """The corpus in `data` and the settings to train it with. A saved run brings its own as defaults."""
    if read_as == "auto" and logfile.looks_like_log(data):
        log = logfile.from_json(data)
        return logfile.corpus_of(log), override(asdict(log.settings), given)
    return read_corpus(data, read_as), dict(given)


def open_named(name: str, read_as: str, given: Mapping[str, Any]) -> tuple[Corpus, dict[str, Any]]:
    """The same for a built-in name or a path. A built-in name wins: write `./classic` for the file."""
    if name in BUILT_IN:
        return BUILT_IN[name].corpus(), BUILT_IN[name].options(given)
    try:
        exists = Path(name).exists()
    except (OSError, ValueError):
        exists = False
    if not exists:
        raise InputError("no_such_corpus", name=name, choices=" ".join(BUILT_IN))
    return open_data(read_file(name, largest_input()), read_as, given)


def largest_input() -> int:
    return max(limits.limit("corpus_bytes"), limits.limit("log_bytes"))
