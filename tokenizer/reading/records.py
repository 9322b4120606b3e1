"""Data sets that name their own parts: JSON, JSON Lines, Parquet and subtitles. A library reads each."""

import codecs
import html
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from tokenizer.errors import InputError
from tokenizer.reading.documents import Document
from tokenizer.reading.tables import TOP_ROWS, Row, Table, columns_of

# A comment, or the fence around code that was copied from a chat.
_NOTE = re.compile(r"(?:#|//|```)[^\r\n]*")
_JSON = re.compile(
    rf'\s*+(?:{_NOTE.pattern}\s*+){{0,9}}+(?P<data>(?P<array>\[\s*+)?\{{\s*+"[^\r\n]*)\s*+(?P<more>.?)'
)
_SUBTITLES = {
    "WebVTT": re.compile(r"WEBVTT\b"),
    "SRT": re.compile(r"\s*+\d+[ \t]*+[\r\n]++\d+:\d\d:\d\d[,.]\d+ *--> *\d"),
}
# Italics, a speaker's name, a time within a line, or a place on the screen.
_SUBTITLE_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_DEEPEST = 50


def parquet(document: Document) -> Table | None:
    if document.start(5) != b"PAR1\x15":
        return None
    return _table("Parquet", partial(_parquet_rows, document))


def json_records(document: Document) -> Table | None:
    if not (start := _JSON.match(document.text)):
        return None
    above = document.text[: start.start("data")].splitlines()
    notes = tuple(number for number, line in enumerate(above, 1) if line.strip())
    if not start["array"] and start["data"].rstrip().endswith("}") and start["more"]:
        return replace(_table("JSONL", partial(_json_lines, document)), skipped_lines=notes)
    if start["array"] and not document.whole:
        return _table("JSON", partial(_streamed_json, document))
    table = _table("JSON", partial(_whole_json, document, start.start("data"))) if document.whole else None
    return table and replace(table, skipped_lines=notes)


def subtitles(document: Document) -> Table | None:
    kind = next((kind for kind, start in _SUBTITLES.items() if start.match(document.text)), None)
    if kind is None or not document.whole:
        return None
    import webvtt

    lines = [line.strip() for line in re.split(r"\r\n?|\n", document.text)]
    try:
        cues = webvtt.from_buffer(io.StringIO("\n".join(lines).strip()), format=kind[-3:].lower()).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError):
        raise InputError("dataset_damaged", kind=kind) from None
    spoken = {line for cue in cues for line in cue.lines}
    skipped = [
        number
        for number, line in enumerate(lines, 1)
        if line and line not in spoken and "-->" not in line and not line.isdecimal()
    ]
    said = [html.unescape(_SUBTITLE_MARKUP.sub("", cue.raw_text)).split("\n") for cue in cues]
    if "><c>" in document.text:  # automatic captions roll upwards, and so show each line again
        said = [[line for line in now if line not in before] for before, now in pairwise([[], *said])]
    rows: list[Row] = [(number, [("text", "\n".join(each))]) for number, each in enumerate(said, 1) if each]
    return Table(kind, columns_of(rows[:TOP_ROWS]), partial(iter, rows), skipped_lines=tuple(skipped))


def _table(format: str, rows: Callable[[], Iterator[Row]]) -> Table:
    top: list[Row] = []
    with suppress(InputError):  # it is raised again when all the rows are read
        top.extend(islice(rows(), TOP_ROWS))
    return Table(format, columns_of(top), rows)


def _cells(value: object, name: str = "", depth: int = 0) -> list[tuple[str, str]]:
    """Nested values are named by their path. A number, be it a place in a list or a key, is no part of it.

    >>> _cells({"id": 7, "turns": [{"text": "hi"}, {"text": "bye"}]})
    [('id', '7'), ('turns.text', 'hi'), ('turns.text', 'bye')]
    """
    if isinstance(value, dict | list | tuple) and depth < _DEEPEST:
        cells = []
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            path = name if str(key).isdecimal() else f"{name}.{key}" if name else str(key)
            cells += _cells(inner, path, depth + 1)
        return cells
    is_missing = value is None or isinstance(value, bytes) or value != value  # NaN differs from itself
    return [(name or "1", "" if is_missing else str(value))]


def _loaded(text: str, line: int = 1) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError("dataset_json", line=line + getattr(error, "lineno", 1) - 1) from None


def _json_lines(document: Document) -> Iterator[Row]:
    for number, line in enumerate(document.lines(), 1):
        if line.strip() and not _NOTE.match(line):
            yield number, _cells(_loaded(line.strip(), number))


def _whole_json(document: Document, start: int) -> Iterator[Row]:
    found = _loaded(
        document.text[start:].rstrip().removesuffix("```"), document.text.count("\n", 0, start) + 1
    )
    return enumerate(map(_cells, found if isinstance(found, list) else [found]), 1)


def _streamed_json(document: Document) -> Iterator[Row]:
    import ijson

    with document.open() as file:
        codec = "utf-8-sig" if document.encoding == "UTF-8" else document.encoding
        try:
            records = ijson.items(codecs.EncodedFile(file, "utf-8", codec), "item", use_float=True)
            yield from enumerate(map(_cells, records), 1)
        except (ijson.JSONError, UnicodeError):
            raise InputError("dataset_damaged", kind="JSON") from None


def _parquet_rows(document: Document) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    with document.open() as file:
        try:
            reader = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            batches = reader.iter_batches(TOP_ROWS, use_threads=False)
            yield from enumerate((_cells(record) for batch in batches for record in batch.to_pylist()), 1)
        except (pyarrow.ArrowException, OSError, ValueError):
            raise InputError("dataset_damaged", kind="Parquet") from None
