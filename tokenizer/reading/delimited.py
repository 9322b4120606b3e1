"""CSV and TSV: finding the delimiter, the header and the titles above it. Python's `csv` reads the rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeAlias

from tokenizer.errors import InputError
from tokenizer.reading.choosing import holds_numbers, holds_text
from tokenizer.reading.documents import Document
from tokenizer.reading.encodings import BOM
from tokenizer.reading.headings import MOST_TITLES
from tokenizer.reading.names import COLUMN_NAMES
from tokenizer.reading.tables import TOP_ROWS, Row, Table, columns_of
from tokenizer.typed.numbers import is_count

#: The number of its first line, and its cells.
Line: TypeAlias = tuple[int, list[str]]

FORMATS = {"\t": "TSV", ",": "CSV", ";": "CSV", "|": "CSV", " ": ""}
_TOP_CHARACTERS, _LONGEST_NAME = 1_000_000, 40

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    #: Spreadsheets quote a cell where they must. Other programs write tabs, and never quote.
    quoted: bool = True

    def read(self, lines: Iterable[str], *, strict: bool = False) -> Iterator[Line]:
        if self.delimiter in " |":  # as they are typed, or drawn in Markdown
            lines = (" ".join(line.split()).strip("|") for line in lines)
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            strict=strict,
            skipinitialspace=self.delimiter != "\t",
        )
        line = 1
        try:
            for cells in reader:
                is_note = len(cells) == 1 and cells[0].startswith("# ") and self.delimiter != ","
                if "".join(cells).strip(" -:`") and not is_note:  # or an empty row, a rule or a code fence
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            raise InputError("dataset_quotes", line=line) from None


def table_in(document: Document, *, insist: bool) -> Table | None:
    """To `insist` is to rule out prose, as when the user names a column."""
    start = document.text[:_TOP_CHARACTERS]
    for delimiter in FORMATS if insist else "\t,;|":
        if delimiter in start and (table := _table(document, start, Dialect(delimiter), insist)):
            return table
    return _one_column(document, start)


def _table(document: Document, start: str, dialect: Dialect, insist: bool) -> Table | None:
    if dialect.delimiter in " |" or (dialect.delimiter == "\t" and not _is_well_quoted(document, dialect)):
        dialect = replace(dialect, quoted=False)
    top = _top(document, start, dialect)
    widths = Counter(len(cells) for _, cells in top if sum(bool(cell.strip()) for cell in cells) > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    at = _header_at(top, width)
    table = _below(document, dialect, top, at, width) if width else None
    if table is None or widths[width] < 2 - insist:
        return None
    body = top if at is None else top[at + 1 :]
    fitting = sum(len(cells) == width for _, cells in body) / max(len(body), 1)
    if insist or at is not None:
        return table if fitting >= 0.5 and (insist or not _is_prose(start, dialect, table)) else None
    return table if fitting >= 0.75 and not _is_prose(start, dialect, table) else None


def _one_column(document: Document, start: str) -> Table | None:
    """Only its header and its quotes set such a table apart from lines of text."""
    if start[:_LONGEST_NAME].partition("\n")[0].strip('"\r').lower() not in COLUMN_NAMES:
        return None
    top = _top(document, start, dialect := Dialect(","))
    is_table = (
        len(top) > 1 and all(len(cells) == 1 for _, cells in top) and _is_well_quoted(document, dialect)
    )
    return _below(document, dialect, top, 0, 1) if is_table else None


def _top(document: Document, start: str, dialect: Dialect) -> list[Line]:
    top = list(islice(dialect.read(io.StringIO(start.replace("\n" + BOM, "\n"), newline="")), TOP_ROWS))
    return top if document.whole and start == document.text else top[:-1]


def _is_well_quoted(document: Document, dialect: Dialect) -> bool:
    if '"' not in document.text:
        return True
    try:
        for _ in dialect.read(document.lines(), strict=True):
            pass
    except InputError:
        return False
    return True


def _is_prose(start: str, dialect: Dialect, table: Table) -> bool:
    """A sentence has a space after its comma, and words on both sides of it."""
    if dialect.delimiter == "\t":
        return False
    if table.has_names and any(name.lower() in COLUMN_NAMES for name in table.columns):
        return False
    top = start.split("\n", TOP_ROWS)[:TOP_ROWS]
    lines = [line.rstrip() + " " for line in top if dialect.delimiter in line]
    spaced = sum(line.count(dialect.delimiter) == line.count(dialect.delimiter + " ") for line in lines)
    only_text = all(holds_text(column) for column in table.columns.values() if column)
    return 2 * spaced > len(lines) or (only_text and not table.has_names)


def _header_at(top: list[Line], width: int) -> int | None:
    """A row of names, with only titles above it."""
    only_titles = True
    for at, (_, cells) in enumerate(top[:MOST_TITLES]):
        below = [row for _, row in top[at + 1 :] if len(row) == width and row != cells]
        is_known = any(cell.strip().lower() in COLUMN_NAMES for cell in cells)
        if len(cells) == width and below and (only_titles or (is_known and at < 3)):
            names, columns = [cell.strip() for cell in cells], list(zip(*below, strict=True))
            if _are_names(names, columns, is_known):
                groups_columns = len({*names, ""}) <= len(names)  # a merged cell leaves gaps, or repeats
                return at + 1 if groups_columns and _header_at(top[at + 1 :], width) == 0 else at
        only_titles &= len(cells) != width or sum(map(bool, cells)) < 2
    return None


def _are_names(names: list[str], columns: list[tuple[str, ...]], is_known: bool) -> bool:
    """They are short, and unlike what is below them."""
    named = [(name, column) for name, column in zip(names, columns, strict=True) if name]
    if len(named) < min(2, len(names) - 1) or any(
        len(name) > _LONGEST_NAME or is_count(name) or name in column for name, column in named
    ):
        return False
    above_numbers = len(named) > 1 and any(holds_numbers(column) for _, column in named)
    as_in_code = all(name.isascii() and name.isidentifier() for name, _ in named) and len(named) > 1
    return is_known or above_numbers or (as_in_code and any(holds_text(column) for column in columns))


def _below(document: Document, dialect: Dialect, top: list[Line], at: int | None, width: int) -> Table:
    """The table under the header. With none, a title is what an empty line sets apart."""
    header = [""] * width if at is None else top[at][1]
    is_titled = len(top) > 2 and len(top[0][1]) != width and top[1][0] > top[0][0] + 1
    skipped = tuple(line for line, _ in top[: int(is_titled) if at is None else at + 1])
    names = _unique([cell.strip() for cell in header])
    body = [
        (line, list(zip(names, cells, strict=False)))
        for line, cells in top[len(skipped) :]
        if cells != header
    ]
    rows = partial(_rows, document, dialect, names, header, max(skipped, default=0))
    columns = columns_of([(0, [(name, "") for name in names]), *body])
    return Table(FORMATS[dialect.delimiter], columns, rows, at is not None, True, skipped)


def _unique(header: list[str]) -> list[str]:
    """A column whose name is missing or taken goes by its number."""
    return [name if name and name not in header[:at] else str(at + 1) for at, name in enumerate(header)]


def _rows(
    document: Document, dialect: Dialect, names: list[str], header: list[str], after: int
) -> Iterator[Row]:
    for line, cells in dialect.read(document.lines(), strict=True):
        if line <= after or cells == header:  # joined files repeat their header
            continue
        if len(cells) > len(names) and "".join(cells[len(names) :]).strip():
            raise InputError("dataset_cells", line=line, found=len(cells), n=len(names))
        yield line, list(zip(names, cells, strict=False))
