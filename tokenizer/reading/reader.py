"""Decode the input, tell a list from running text, and read it."""

import re
import unicodedata
from dataclasses import replace

from tokenizer import limits
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.reading import lists, literals
from tokenizer.reading.encodings import BOM, decode
from tokenizer.reading.filetypes import refuse_other_text
from tokenizer.reading.guessing import guess
from tokenizer.settings import check_choice

READINGS = ("auto", "text", "counts")

# The form is told from this many characters, so long prose costs no more than short.
_HEAD = 32_000
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}[mK]")
_ODD_SPACE = re.compile(r"(?<!\d)[\xa0\u2009\u202f]|[\xa0\u2009\u202f](?!\d{3})|[\u2002\u2003\u3000]")


def read_corpus(data: str | bytes, read_as: str = "auto", encoding: str = "auto") -> Corpus:
    """The corpus in a text or in a file's bytes. `encoding` is one of `ENCODINGS`, and concerns only bytes.

    >>> read_corpus("low: 5, lower: 2").content
    {'low': 5, 'lower': 2}
    >>> read_corpus("Room 101 opens at 9").form
    'text'
    """
    check_choice("read_as", read_as, READINGS)
    size = len(data) if isinstance(data, bytes) else len(data.encode(errors="surrogatepass"))
    limits.check("corpus_bytes", size)
    text, used = decode(data, encoding) if isinstance(data, bytes) else (data.removeprefix(BOM), None)
    if not text or text.isspace():
        raise InputError("empty_corpus")
    corpus = None if read_as == "text" else _read_list(text, insist=read_as == "counts")
    return replace(corpus or Corpus(text), encoding=used)


def _read_list(text: str, *, insist: bool) -> Corpus | None:
    """The list in `text`, or None for running text. To `insist` is to rule running text out."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    head = text.lstrip()[:_HEAD]
    refuse_other_text(head)
    if corpus := literals.read_json(text) or literals.read_code(head, text, insist=insist):
        return corpus
    form = guess(_tidy(head), cut=len(text.lstrip()) > _HEAD)
    if insist or form.is_list:
        return lists.read_list(_tidy(text), form, insist=insist)
    return None


def _tidy(text: str) -> str:
    """Undo what web pages, terminals, macOS and joined files leave in a list."""
    text = text.rstrip("\x1a").replace("\n" + BOM, "\n")
    text = _COLOUR_CODE.sub("", text)
    return text if text.isascii() else _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text))
