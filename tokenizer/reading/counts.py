"""A count as people write it: 5, 5번, ×5, (5), 1,234 or 5.0."""

import re
from fractions import Fraction

from tokenizer.errors import InputError

UNITS = ("번", "회", "개", "times", "time", "x", "×")

_LONGEST = 60
_GROUP = "[,'’_ \xa0\u2009\u202f]"
_COUNT = re.compile(
    r"(?![x×*] ?–)"  # `x – 4` is the word x and its count
    rf"[x×*]? ?(?P<number>[-+−–]?\.?\d+(?:(?:\.|{_GROUP})\d+)*(?:e[-+]?\d+)?(?: ?%)?)"
    rf" ?(?:{'|'.join(UNITS)})?",
    re.IGNORECASE,
)
_WRAPPERS = ('""', "''", "“”", "()", "[]", "``", "**")
# Three zeros after the point are left out: 5.000 is five thousand in German.
_WHOLE = [
    re.compile(r"(\d+)(?:[.,](?:0{1,2}|0{4,}))?"),
    re.compile(rf"((?!0)\d{{1,3}}(?:{_GROUP}\d{{3}})+|\d\d?(?:,\d\d)+,\d{{3}})(?:\.0+)?"),
    re.compile(r"((?!0)\d{1,3}(?:\.\d{3}){2,}|\d{1,3}\.\d{3}(?=,))(?:,00?)?"),
]
_SCIENTIFIC = re.compile(r"\d(?:\.(\d+))?[eE]\+?(\d\d?)")
_POINT_OR_THOUSANDS = re.compile(r"(?!0)\d{1,3}\.\d{3}")


def is_count(text: str) -> bool:
    """Whether `text` is written like a count. It may still be a bad one, such as -2."""
    return text.isdecimal() or _number(text) is not None


def count_of(text: str, line: int) -> int:
    """The value of a count that stands on `line`.

    >>> [count_of(text, 1) for text in ("5번", "(×5)", "1,234", "5.0")]
    [5, 5, 1234, 5]
    """
    if text.isdecimal() and len(text) <= _LONGEST and (plain := int(text)):
        return plain
    number = (_number(text) or "").removeprefix("+")
    if _POINT_OR_THOUSANDS.fullmatch(number):
        raise InputError("unclear_count", line=line, value=number, whole=number.replace(".", ""))
    for pattern in _WHOLE:
        if (whole := pattern.fullmatch(number)) and (value := int(re.sub(r"\D", "", whole[1]))):
            return value
    # 1.23E+11 is left out, because a spreadsheet has rounded its last digits away.
    if scientific := _SCIENTIFIC.fullmatch(number):
        exact, rounded = Fraction(number), 0 < len(scientific[1] or "") < int(scientific[2])
        if exact and exact.denominator == 1 and not rounded:
            return int(exact)
    raise InputError("bad_count", line=line, value=text)


def _number(text: str) -> str | None:
    if len(text) > _LONGEST:
        return None
    while len(text) > 2 and text[0] + text[-1] in _WRAPPERS:
        text = text[1:-1].strip()
    match = _COUNT.fullmatch(text)
    return match["number"] if match else None
