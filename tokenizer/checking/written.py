"""A list of merges as it was read, before any corpus gives its names a meaning."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from tokenizer.errors import InputError
from tokenizer.text.display import Exact, visible
from tokenizer.text.tokens import show_bytes

#: A token as written: text in any of our spellings, exact bytes, or a number that may be an id.
Name: TypeAlias = str | bytes | int


class Stated(NamedTuple):
    """A number written beside a merge."""

    text: str
    value: Fraction
    #: "count" or "score", or empty where the list does not say.
    of: str = ""
    #: Its decimal places, if it may be rounded.
    places: int = 0

    def fits(self, count: int, score: Exact) -> bool:
        if self.of == "count" or (not self.of and self.value == count):
            return self.value == count
        rounded = self.places > 0 or isinstance(score, float)
        slack = max(Fraction(1, 10**self.places), Fraction(1, 10**9))
        return abs(self.value - Fraction(score)) < slack if rounded else self.value == score


@dataclass(frozen=True, slots=True)
class Written:
    #: From 1. In a JSON file or a Python object, the merge's own number.
    line: int
    left: Name
    #: None where only the new token is written, which is then `left`.
    right: Name | None = None
    result: Name | None = None
    stated: tuple[Stated, ...] = ()

    @property
    def names(self) -> tuple[Name, ...]:
        return (self.left,) if self.right is None else (self.left, self.right)

    def __str__(self) -> str:
        return " + ".join(visible(text_of(name)) for name in self.names)


@dataclass(frozen=True)
class MergeList:
    merges: tuple[Written, ...]
    #: "paper", "python", "merges.txt", "tokenizer.json", "minbpe", "table" or "saved_run".
    notation: str
    #: Headings and comments, each with its line: all that was read as no merge.
    skipped: tuple[tuple[int, str], ...] = ()

    def __len__(self) -> int:
        return len(self.merges)


def text_of(name: Name) -> str:
    return show_bytes(name) if isinstance(name, bytes) else str(name)


def unclear(line: int, text: str) -> InputError:
    return InputError("merge_unclear", line=line, text=text.strip())


def without_ranks(merges: list[Written]) -> list[Written]:
    """The values of a dict are ids or ranks, and no counts, if they go up one by one."""
    values = [merge.stated[0].value for merge in merges if len(merge.stated) == 1 and not merge.stated[0].of]
    if not merges or len(values) < len(merges) or any(b != a + 1 for a, b in pairwise(values)):
        return merges
    if all(isinstance(name, int) for merge in merges for name in merge.names):
        ranks = values[0] in (0, 1)
        return [replace(m, result=None if ranks else int(m.stated[0].value), stated=()) for m in merges]
    return [replace(merge, stated=()) for merge in merges] if len(merges) > 1 or not values[0] else merges
