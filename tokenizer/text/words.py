"""From text to words, from a word to its base symbols, and back."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import regex

from tokenizer.errors import InputError
from tokenizer.settings import Settings
from tokenizer.text.tokens import CONTINUES, END, START, Token, show_bytes

# BERT counts every ASCII symbol as punctuation, also $, + and ~.
_PUNCTUATION = r"\p{P}!-/:-@\[-`{-~"
_SPACE = r"\p{White_Space}"

PATTERNS = {
    "whitespace": regex.compile(rf"[^{_SPACE}]+"),
    "punctuation": regex.compile(rf"[{_PUNCTUATION}]|[^{_SPACE}{_PUNCTUATION}]+"),
    "gpt2": regex.compile(r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"),
}

# `str.split` is the faster, but unlike Unicode it takes these four controls for white space.
_SEPARATOR_CONTROLS = "\x1c\x1d\x1e\x1f"


def split_words(text: str, settings: Settings) -> list[str]:
    """Normalise `text` and cut it into words.

    >>> split_words("Low, lower", Settings(split="punctuation", lowercase=True))
    ['low', ',', 'lower']
    """
    utf8(text)
    text = unicodedata.normalize("NFC", text)
    if settings.lowercase:
        text = text.replace("İ", "i").lower()  # Python alone would leave a second dot on the i
    if settings.split == "whitespace" and not any(control in text for control in _SEPARATOR_CONTROLS):
        return text.split()
    return PATTERNS[settings.split].findall(text)


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise InputError("bad_text") from None


def units(word: str, unit: str) -> str | bytes:
    """The word as a row of characters, jamo or bytes."""
    if unit == "byte":
        return word.encode()
    return unicodedata.normalize("NFD", word) if unit == "jamo" else word


def spell(word: str, unit: str, marker: str) -> list[Token]:
    """The word's base symbols, with its marker.

    >>> [symbol.text for symbol in spell("low", "char", "continuation")]
    ['l', '##o', '##w']
    """
    letters = units(word, unit)
    symbols = list(map(_inner_symbol if marker == "continuation" else _symbol, letters))
    if marker == "end":
        symbols.append(_END)
    elif marker == "start":
        symbols.insert(0, _START)
    elif marker == "continuation":
        symbols[0] = _symbol(letters[0])
    elif marker == "attached":
        symbols[-1] = Token(symbols[-1].data, "", END)
    return symbols


def byte_alphabet(marker: str) -> set[Token]:
    """All 256 bytes, in each form that the marker needs."""
    forms = {("", ""), {"continuation": (CONTINUES, ""), "attached": ("", END)}.get(marker, ("", ""))}
    lone_markers = {"end": {_END}, "start": {_START}}.get(marker, set())
    return {Token(bytes([byte]), *form) for byte in range(256) for form in forms} | lone_markers


def join_words(tokens: Iterable[Token], settings: Settings) -> str:
    """The text that tokens spell, with a space wherever a marker shows a word boundary."""
    marker = "none" if settings.split == "gpt2" else settings.word_marker  # GPT-2's words hold their spaces
    parts: list[bytes] = []
    ended = False
    for token in tokens:
        starts = token.prefix != CONTINUES if marker == "continuation" else token.prefix == START
        if parts and marker != "none" and (starts or ended):
            parts.append(b" ")
        parts.append(token.data if token.prefix in ("", CONTINUES, START) else token.prefix.encode())
        ended = token.suffix == END
    text = show_bytes(b"".join(parts))
    return unicodedata.normalize("NFC", text) if settings.unit == "jamo" else text


_END = Token(b"", "", END)
_START = Token(b"", START)


@lru_cache(maxsize=1 << 16)
def _symbol(letter: str | int) -> Token:
    return Token(bytes([letter]) if isinstance(letter, int) else letter.encode())


@lru_cache(maxsize=1 << 16)
def _inner_symbol(letter: str | int) -> Token:
    return Token(_symbol(letter).data, CONTINUES)
