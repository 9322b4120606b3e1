"""Tell which kind of tokenizer file some bytes are, and open it."""

import codecs
import json

from tokenizer import limits
from tokenizer.errors import InputError
from tokenizer.real.json_model import JsonModel
from tokenizer.real.library import failing_as
from tokenizer.real.model import RealModel
from tokenizer.real.rule_files import from_rules
from tokenizer.real.vocab_files import UNKNOWN_SPELLINGS, from_vocabulary
from tokenizer.text.tokens import CONTINUES


def load(data: bytes, filename: str = "") -> RealModel:
    """Open a tokenizer.json, codes, merges.txt or vocab.txt. The name only settles what the content cannot.

    >>> load(b"e s\\nes t\\n").explain("best").tokens
    ['b', 'est', '</w>']
    """
    limits.check("tokenizer_bytes", len(data))
    text = _decoded(data)
    with failing_as("real_broken"):
        if _is_json(text):
            return _from_json(text)
        lines = _lines(text)
        return from_vocabulary(lines) if _is_vocabulary(lines) else from_rules(lines, filename)


def _decoded(data: bytes) -> str:
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell's `>` writes
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("real_not_text") from None
    if not text.strip():
        raise InputError("real_empty")
    return text


def _is_json(text: str) -> bool:
    """A first rule may be `{ "`, but then the quote ends its line or stands before a marker or a count."""
    start = text.lstrip()
    first_line = start.partition("\n")[0].split()
    is_rule = len(first_line) > 1 and first_line[0] == "{" and len(first_line[1].removesuffix("</w>")) <= 1
    return start.startswith("{") and start[1:].lstrip().startswith(('"', "}")) and not is_rule


def _from_json(text: str) -> RealModel:
    file = json.loads(text)
    if not isinstance(file.get("model"), dict):
        raise InputError("real_other_json")
    return JsonModel(file)


def _lines(text: str) -> list[str]:
    """`splitlines` would also cut at U+2028 and U+0085, which are tokens, and so shift every later id."""
    ending = "\n" if "\n" in text else "\r"
    return [line.strip(" \r") for line in text.rstrip("\r\n").split(ending)]


def _is_vocabulary(lines: list[str]) -> bool:
    if any(token in lines for token in UNKNOWN_SPELLINGS):
        return True
    one_a_line = not any(" " in line or "\t" in line for line in lines)
    return one_a_line and any(line.startswith(CONTINUES) for line in lines)
