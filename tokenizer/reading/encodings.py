"""From bytes to text."""

import codecs
from contextlib import suppress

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


#: Below this confidence, chardet's answer is wrong far more often than right.
_UNSURE = 0.02


def decode(data: bytes, encoding: str = "auto", *, cut: bool = False) -> tuple[str, str]:
    """The text without its BOM, and the name of its encoding. If it is `cut`, its last letter may be too.

    >>> decode("학교에 간다".encode("cp949")), decode("thé".encode("cp1252"), "cp1252")
    (('학교에 간다', 'CP949'), ('thé', 'Windows-1252'))
    """
    import chardet  # pasted text needs none, and a browser must fetch it

    found = chardet.detect(
        data,
        max_bytes=len(data) + (not cut),
        include_encodings=_NAMES,
        compat_names=False,
        no_match_encoding=None,
    )
    refuse_other_bytes(data, found["mime_type"] or "")
    known = _NAMES.get(found["encoding"] or "") if encoding == "auto" else encoding_name(encoding)
    if encoding == "auto" and known and found["confidence"] < _UNSURE:
        fits = fitting(data)
        if len(set(fits.values())) > 1:
            raise InputError("unsure_encoding", choices=", ".join(fits))
    name = known or "UTF-8"  # a short list with a terminal's colour codes is no text to chardet
    try:
        text = data.decode(name, "replace" if cut else "strict")
    except UnicodeDecodeError as error:
        raise damaged(error, name) if known else InputError("file_binary") from None
    if "\0" in text:
        raise InputError("file_binary")
    return text.lstrip(BOM), name


def decode_other(data: bytes) -> tuple[str, str]:
    """For a file that is no corpus, so that nobody can name its encoding."""
    try:
        return decode(data)
    except InputError as error:
        code = "unsure_other_encoding" if error.code == "unsure_encoding" else error.code
        raise InputError(code, **error.facts) from None


def fitting(data: bytes) -> dict[str, str]:
    """The text under each encoding that the bytes fit. UTF-16 is left out, for nearly anything fits it."""
    found: dict[str, str] = {}
    for name in ENCODINGS:
        with suppress(UnicodeDecodeError):
            found |= {} if name.startswith("UTF-16") else {name: data.decode(name)}
    return found


def damaged(error: UnicodeDecodeError, name: str, lines_before: int = 0) -> InputError:
    line = lines_before + error.object[: error.start].decode(name, "replace").count("\n") + 1
    return InputError("damaged_encoding", encoding=name, line=line)


def encoding_name(typed: str) -> str:
    """Our name for an encoding, however Python lets it be spelled: `cp1254` is Windows-1254."""
    with suppress(LookupError, ValueError):
        typed = _NAMES[codecs.lookup(typed).name]
    check_choice("encoding", typed, ("auto", *ENCODINGS))
    return typed
