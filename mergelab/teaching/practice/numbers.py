"""Reads a typed number exactly, however it is written: `5 + 2`, `6/(6×9)`, `1/9 (0.11)`, `9분의 1`."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import prod

MOST_CHARACTERS = 80
LEAST_DIGITS = 2

_SIGNS = str.maketrans("×·xX÷⁄∕≈", "****///=")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
_DECIMAL = re.compile(r"(?:\d*\.\d+|\d+(?=e))(?:e-?\d\d?)?", re.ASCII)
_SUM = r"\d+(?:[+*]\d+)*"
# Without brackets, `6/6*9` could mean two things.
_RATIO = re.compile(rf"(\d+|\({_SUM}\))/(\d+|\({_SUM}\))", re.ASCII)
_TWICE = re.compile(r"(.*[\d)])\(([^()]+)\)")


@dataclass(frozen=True)
class Typed:
    value: Fraction
    #: For a decimal: one unit of its last place, and how many significant digits it has.
    unit: Fraction = Fraction(0)
    digits: int = 0

    def means(self, exact: Fraction | int) -> bool:
        """It is equal, or fairly rounded."""
        error = abs(self.value - exact)
        return not error or (self.digits >= LEAST_DIGITS and 2 * error <= self.unit)

    def is_near(self, exact: Fraction | int) -> bool:
        """It may be this number, cut off or rounded too far."""
        return abs(self.value - exact) < min(self.unit, Fraction(exact, 2))


def read_number(text: str) -> Typed | None:
    if len(text) > MOST_CHARACTERS:
        return None
    text = _tidied(text)
    if typed := _plain(text):
        return typed
    if text.startswith("(") and text.endswith(")") and (typed := _plain(text[1:-1])):
        return typed
    return _twice(*both.groups()) if (both := _TWICE.fullmatch(text)) else None


def _twice(first: str, second: str) -> Typed | None:
    """A fraction with its decimal beside it. If the two disagree, it is not known which is meant."""
    one, other = _plain(first), _plain(second)
    if one is None or other is None:
        return None
    exact, rough = sorted((one, other), key=lambda typed: typed.unit)
    return exact if rough.value == exact.value or rough.is_near(exact.value) else None


def _plain(text: str) -> Typed | None:
    if _DECIMAL.fullmatch(text):
        _, digits, exponent = Decimal(text).as_tuple()
        return Typed(Fraction(text), Fraction(10) ** int(exponent), len(digits))
    if re.fullmatch(_SUM, text, re.ASCII):
        return Typed(Fraction(_total(text)))
    if (ratio := _RATIO.fullmatch(text)) and _total(ratio[2]):
        return Typed(Fraction(_total(ratio[1]), _total(ratio[2])))
    return None


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).lower()
    text = re.sub(r"\(\s*[=~약]", "(", text).rpartition("=")[2]
    text = re.sub(r"\s*([^\d\s])\s*", r"\1", text.strip())  # a space between digits stays, and is refused
    text = re.sub(r"^(\d+)분의(\d+)$", r"\2/\1", text).rstrip("번회개.")
    return _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text).replace(",", ".")


def _total(text: str) -> int:
    return sum(prod(map(int, term.split("*"))) for term in text.strip("()").split("+"))
