"""From bytes to text."""

import codecs
from contextlib import suppress

import chardet

from tokenizer.errors import InputError
from tokenizer.reading.filetypes import refuse_other_bytes
from tokenizer.settings import check_choice

BOM = "\ufeff"

#: The encodings that can be chosen, by the names that users see. Python knows each by that name.
ENCODINGS = (
    *("UTF-8", "UTF-16", "UTF-16-LE", "UTF-16-BE", "CP949"),
    *("Windows-1252", "Windows-1254", "Windows-1251", "GB18030", "CP932"),
)

_NAMES = {codecs.lookup(name).name: name for name in ENCODINGS} | {"utf-8-sig": "UTF-8", "ascii": "UTF-8"}


def decode(data: bytes, encoding: str = "auto") -> tuple[str, str]:
    """The text without its BOM, and the name of its encoding.

    >>> decode("학교".encode("cp949")), decode("thé".encode("cp1252"), "cp1252")
    (('학교', 'CP949'), ('thé', 'Windows-1252'))
    """
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_NAMES, compat_names=False, no_match_encoding=None
    )
    refuse_other_bytes(data, found["mime_type"] or "")
    known = _NAMES.get(found["encoding"] or "") if encoding == "auto" else encoding_name(encoding)
    name = known or "UTF-8"  # a short list with a terminal's colour codes is no text to chardet
    try:
        text = data.decode(name)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(name, "replace").count("\n") + 1
        raise (
            InputError("damaged_encoding", encoding=name, line=line) if known else InputError("file_binary")
        ) from None
    if "\0" in text:
        raise InputError("file_binary")
    return text.lstrip(BOM), name


def encoding_name(typed: str) -> str:
    """Our name for an encoding, however Python lets it be spelled: `cp1254` is Windows-1254."""
    with suppress(LookupError, ValueError):
        typed = _NAMES[codecs.lookup(typed).name]
    check_choice("encoding", typed, ("auto", *ENCODINGS))
    return typed
