"""Rows of named cells, which is what every kind of data set comes down to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

#: A table's columns, and what each holds, are told from this many rows.
TOP_ROWS = 200

#: The number of its line or record, and each cell after its column's name. In JSON a name may repeat.
Row: TypeAlias = tuple[int, list[tuple[str, str]]]


@dataclass(frozen=True)
class Table:
    format: str
    #: By name, the cells of the first rows that are not empty. A column with no name has its number for one.
    columns: dict[str, list[str]]
    #: Reads all the rows, each time from the start.
    rows: Callable[[], Iterator[Row]]
    has_names: bool = True
    #: Whether it is lines of delimited cells, so that it could also be a list or prose.
    is_delimited: bool = False
    #: Titles, the header and notes, by line.
    skipped_lines: tuple[int, ...] = ()


def columns_of(top: list[Row]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    for _, cells in top:
        for name, cell in cells:
            column = columns.setdefault(name, [])
            column += [cell.strip()] if len(column) < TOP_ROWS and cell.strip() else []
    return columns
