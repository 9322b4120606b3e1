"""Tokens as people type them, in a rule list, a vocabulary or a forced pair."""

import re
import unicodedata
from collections.abc import Iterator

from tokenizer.settings import Settings
from tokenizer.text.tokens import CONTINUES, END, START, Token

_BYTE = re.compile(r"<0x([0-9A-Fa-f]{2})>")
_KEYBOARD_JAMO = re.compile("[ㄱ-ㅣ]")
_END_SPELLINGS = (END, r"<\w>", "_")
_PREFIXES = {"continuation": {CONTINUES: CONTINUES}, "start": {START: START, "_": START}}


def readings(text: str, settings: Settings) -> list[Token]:
    """The tokens that `text` may stand for, likeliest first: a marker spelling is a marker.

    >>> readings("est</w>", Settings())[0]
    Token(data=b'est', prefix='', suffix='</w>')
    """
    found = (
        Token(_to_bytes(letters), prefix, suffix)
        for prefix, body, suffix in _markings(text, settings.word_marker)
        for letters in _letterings(body, settings.unit)
    )
    return list(dict.fromkeys(found))


def typed(token: Token, settings: Settings) -> str:
    """A spelling without spaces whose first reading is `token`, even if its text looks like a marker."""
    plain = token.text.replace(" ", "<0x20>")
    if readings(plain, settings)[0] == token and plain.isprintable():
        return plain
    return token.prefix + "".join(f"<0x{byte:02X}>" for byte in token.data) + token.suffix


def _markings(text: str, marker: str) -> Iterator[tuple[str, str, str]]:
    for spelling, prefix in _PREFIXES.get(marker, {}).items():
        if text.startswith(spelling) and (text != spelling or marker == "start"):
            yield prefix, text.removeprefix(spelling), ""
    if marker in ("end", "attached"):
        for spelling in _END_SPELLINGS:
            if text.endswith(spelling) and (text != spelling or marker == "end"):
                yield "", text.removesuffix(spelling), END
    yield "", text, ""


def _letterings(body: str, unit: str) -> Iterator[str]:
    yield unicodedata.normalize("NFD" if unit == "jamo" else "NFC", body)
    if unit == "jamo" and _KEYBOARD_JAMO.search(body):
        # A keyboard has one ㄴ, where Unicode has an initial and a final one.
        initial = _KEYBOARD_JAMO.sub(lambda jamo: unicodedata.normalize("NFKD", jamo[0]), body)
        yield unicodedata.normalize("NFD", initial)
        yield _as_final(body[0]) + unicodedata.normalize("NFD", initial[1:])


def _as_final(jamo: str) -> str:
    try:
        return unicodedata.lookup(unicodedata.name(jamo).replace("LETTER", "JONGSEONG"))
    except (KeyError, ValueError):
        return jamo


def _to_bytes(letters: str) -> bytes:
    parts = _BYTE.split(letters)  # text and byte codes, in turn
    return b"".join(
        bytes.fromhex(part) if index % 2 else part.encode(errors="replace")
        for index, part in enumerate(parts)
    )
