"""A training run as a file for another tool. A file that would segment differently is never written."""

from collections.abc import Mapping
from typing import NamedTuple

from tokenizer.errors import InputError
from tokenizer.export import (
    codes,
    markdown,
    pruning_tables,
    spreadsheet,
    tokenizer_json,
    unigram_json,
    vocab_txt,
)
from tokenizer.settings import check_choice
from tokenizer.training import AnyLog
from tokenizer.unigram.log import PruningLog


class Format(NamedTuple):
    filename: str
    mime: str


FORMATS = {
    "tokenizer.json": Format("tokenizer.json", "application/json"),
    "codes": Format("codes.txt", "text/plain"),
    "vocab.txt": Format("vocab.txt", "text/plain"),
    "csv": Format("merges.csv", "text/csv"),
    "markdown": Format("merges.md", "text/markdown"),
}

_TABLES = {"csv": spreadsheet.write, "markdown": markdown.write}
_PRUNING_TABLES = {"csv": pruning_tables.write_csv, "markdown": pruning_tables.write_markdown}
_TOKENIZERS = {"tokenizer.json": tokenizer_json.write, "codes": codes.write, "vocab.txt": vocab_txt.write}
_REFUSALS = {"tokenizer.json": tokenizer_json.refusal, "codes": codes.refusal, "vocab.txt": vocab_txt.refusal}


def export(log: AnyLog, to: str, headings: Mapping[str, str] | None = None) -> str:
    """The file's text, to be saved as UTF-8 with its line ends as they are. `headings` renames columns.

    >>> from tokenizer import train
    >>> export(train("low low lower", merges=2), "codes")
    'l o\\nlo w\\n'
    """
    if error := refusal(log, to):
        raise error
    if isinstance(log, PruningLog):
        return _PRUNING_TABLES[to](log, headings or {}) if to in _TABLES else unigram_json.write(log)
    return _TABLES[to](log, headings or {}) if to in _TABLES else _TOKENIZERS[to](log)


def refusal(log: AnyLog, to: str) -> InputError | None:
    """Why the format cannot hold this run, or None if it can."""
    check_choice("to", to, tuple(FORMATS))
    if to in _TABLES:
        return None
    if isinstance(log, PruningLog):
        return unigram_json.refusal(log) if to == "tokenizer.json" else InputError("export_unigram", to=to)
    return _REFUSALS[to](log)
