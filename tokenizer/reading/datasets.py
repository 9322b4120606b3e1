"""Finding the table in a document, and taking texts or counts from its rows."""

from collections.abc import Iterator

from tokenizer.errors import InputError
from tokenizer.reading import delimited, records
from tokenizer.reading.choosing import Choice
from tokenizer.reading.documents import Document
from tokenizer.reading.spelling import plain_words
from tokenizer.reading.tables import Table
from tokenizer.typed.numbers import count_of


def table_of(document: Document, *, insist: bool = False) -> Table | None:
    """To `insist` is to rule out prose."""
    found = records.parquet(document) or records.subtitles(document) or records.json_records(document)
    return found or delimited.table_in(document, insist=insist)


def texts(table: Table, choice: Choice) -> Iterator[str]:
    """Each cell is a text of its own, so that no word spans two. A row with none gives an empty one."""
    for line, cells in table.rows():
        taken = [cell for name, cell in cells if name in choice.texts]
        # A text that was broken over two lines would lose its second half.
        if not taken and table.is_delimited and any(char.isalpha() for _, cell in cells for char in cell):
            raise InputError("dataset_cells", line=line, found=len(cells), n=len(table.columns))
        yield from list(filter(None, map(str.strip, taken))) or [""]


def counts(table: Table, choice: Choice) -> dict[str, int]:
    entries = []
    for line, cells in table.rows():
        words, numbers = ([cell.strip() for name, cell in cells if name == each] for each in choice.columns)
        if not words or len(words) != len(numbers) or not all(words + numbers):
            raise InputError("bad_entry", line=line, text=" ".join(cell for _, cell in cells))
        entries += [(word, count_of(number, line)) for word, number in zip(words, numbers, strict=True)]
    return plain_words(entries)
