"""Which columns of a table to train on: those that plainly hold text, or those that the user names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

import regex

from tokenizer.errors import InputError
from tokenizer.reading.columns import by_name, is_row_numbers, mostly
from tokenizer.reading.names import COUNT_NAMES, TEXT_NAMES, WORD_NAMES
from tokenizer.reading.spelling import is_spelled
from tokenizer.reading.tables import Table
from tokenizer.typed.numbers import is_count

#: On average. A phrase may be a name or an entry of a list, and a sentence is neither.
_PHRASE_WORDS, _SENTENCE_WORDS = 1.5, 2.5
# In a script without spaces, three letters count as a word.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,3}|\S*\p{L}\S*")
_PLAIN_WORD = regex.compile(r"""["'“‘]?\d*\p{L}[^\d()]*""")
_POSITIVE = re.compile(r"[^-−]*[1-9].*")
_LOOKED_AT = 500


@dataclass(frozen=True)
class Choice:
    #: Columns of texts. Or, with a `count`, the one column of words.
    texts: tuple[str, ...]
    count: str | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.texts, self.count) if self.count else self.texts


def chosen(table: Table, wanted: Sequence[str | int], read_as: str) -> Choice:
    """Two columns of which one holds numbers are the words and their counts."""
    names = list(dict.fromkeys(_named(table, str(each)) for each in wanted))
    names.sort(key=list(table.columns).index)
    numbers = [name for name in names if holds_numbers(table.columns[name])]
    if read_as != "text" and len(names) == 2 and len(numbers) == 1:
        return Choice(tuple(name for name in names if name not in numbers), numbers[0])
    if read_as == "counts" or (numbers and read_as == "auto"):
        raise InputError("column_pair", names=", ".join(names))
    return Choice(tuple(names))


def guessed(table: Table) -> Choice | None:
    """None if no column plainly holds text. A table that could be read in two ways is refused."""
    names = list(table.columns)
    listed = by_name(names) if table.has_names else None
    if listed and names[listed[0]].lower() not in TEXT_NAMES:
        return None
    if not (texts := _text_columns(table)):
        return None
    if len(texts) == 1 and (count := _counts_beside(table)):
        if _words(table.columns[texts[0]]) < _SENTENCE_WORDS:
            return None
        raise InputError("texts_or_counts", texts=texts[0], numbers=count)
    return Choice(texts)


def words_and_counts(table: Table) -> Choice:
    """For a table that has no texts, and that no reader of lists can take."""
    names = list(table.columns)
    if listed := by_name(names):
        return Choice((names[listed[0]],), names[listed[1]])
    raise InputError("no_text_column", names=", ".join(names))


def are_unnamed_records(table: Table) -> bool:
    """JSON records with words in them, but with no key that says which is the word and which its count."""
    has_words = any(len(column) > 1 and not holds_numbers(column) for column in table.columns.values())
    return has_words and not table.is_delimited and not by_name(list(table.columns))


def holds_numbers(column: Sequence[str]) -> bool:
    return mostly(is_count, [cell.strip() for cell in column if cell.strip()])


def holds_text(column: Sequence[str]) -> bool:
    return _words(column) >= _PHRASE_WORDS


def _words(column: Sequence[str]) -> float:
    """How many a cell has, on average. `l o w </w>` is one."""
    cells = [cell[:_LOOKED_AT] for cell in column] or [""]
    return mean(1 if is_spelled(cell) and len(cell) < 60 else len(_WORD.findall(cell)) for cell in cells)


def _text_columns(table: Table) -> tuple[str, ...]:
    """Beside long texts, a column of two or three words holds names or categories."""
    lengths = {name: _words(column) for name, column in table.columns.items()}
    codes = [name for name, column in table.columns.items() if _is_code(column)]
    if any(lengths[name] >= _PHRASE_WORDS for name in lengths if name not in codes):
        lengths |= dict.fromkeys(codes, 1.0)
    least = max(_PHRASE_WORDS, min(3, max(lengths.values(), default=0) / 2))
    return tuple(
        name
        for name, column in table.columns.items()
        if (lengths[name] >= least and not _is_label(column) and name.lower() not in WORD_NAMES - TEXT_NAMES)
        or (name.rpartition(".")[2].lower() in TEXT_NAMES and lengths[name] >= 0.5)
    )


def _is_code(column: Sequence[str]) -> bool:
    """Dates, licences and parse trees have several parts, but many of those are no words."""
    parts = [part for cell in column for part in cell[:_LOOKED_AT].split()]
    return 3 * sum(bool(_PLAIN_WORD.fullmatch(part)) for part in parts) < 2 * len(parts) and len(
        parts
    ) > 3 * len(column)


def _is_label(column: Sequence[str]) -> bool:
    return len(column) >= 20 and 10 * len(set(column)) <= len(column) and _words(column) < 6


def _counts_beside(table: Table) -> str | None:
    """A column that could say how often each text occurs."""
    filled = {name: column for name, column in table.columns.items() if column}
    for name, column in filled.items():
        if not holds_numbers(column):
            continue
        if table.has_names and name.lower() in COUNT_NAMES:
            return name
        possible = mostly(_POSITIVE.fullmatch, column) and "0" not in column and not is_row_numbers(column)
        if not table.has_names and len(filled) == 2 and possible:
            return name
    return None


def _named(table: Table, wanted: str) -> str:
    """By its name in any letter case, or by its number from 1."""
    names = list(table.columns)
    found = [name for name in names if name == wanted]
    found += [name for name in names if name.casefold() == wanted.strip().casefold()]
    found += [name for number, name in enumerate(names, 1) if str(number) == wanted]
    if not found:
        raise InputError("no_such_column", name=wanted, names=", ".join(names))
    return found[0]
