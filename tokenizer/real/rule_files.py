"""Files with one rule a line: the codes of subword-nmt and fastBPE, and GPT-2's merges.txt."""

from tokenizer.errors import InputError
from tokenizer.real.codes_model import CodesModel
from tokenizer.real.json_model import JsonModel
from tokenizer.real.library import Json
from tokenizer.real.model import RealModel
from tokenizer.text.byte_letters import BYTES, to_letters
from tokenizer.text.tokens import END

HEADER = "#version:"


def from_rules(lines: list[str], filename: str) -> RealModel:
    rows = [(number, line) for number, line in enumerate(lines, 1) if line]
    # Any later line that starts with `#` is a rule.
    version = _version(rows.pop(0)[1]) if rows[0][1].startswith(HEADER) else None
    fields = [_fields(line) for _, line in rows]
    if not fields or not _is_rule(fields[0]) or not _joins_symbols(*fields[0][:2]):
        raise InputError("real_unknown_format")
    for (number, line), found in zip(rows, fields, strict=True):
        if not _is_rule(found) or len(found) != len(fields[0]):
            raise InputError("real_bad_rule", line=number, text=line)

    pairs = [(found[0], found[1]) for found in fields]
    if _holds_bytes(pairs, filename):
        return JsonModel(_like_gpt2(pairs), ("merges_bytes", "ids_like_gpt2"))
    counted = len(fields[0]) == 3  # fastBPE writes counts, and attaches the marker
    return CodesModel(pairs, _marker(pairs, "attached" if version == "0.2" or counted else "end"))


def _version(header: str) -> str:
    version = header.removeprefix(HEADER).strip().partition(" ")[0]
    if version not in ("0.1", "0.2"):
        raise InputError("real_bad_version", version=version)
    return version


def _fields(line: str) -> list[str]:
    # subword-nmt's tokens may hold a tab, so a tab separates only where no space does.
    return [field for field in line.split(" " if " " in line else "\t") if field]


def _is_rule(fields: list[str]) -> bool:
    return len(fields) == 2 or (len(fields) == 3 and fields[2].isdecimal())


def _joins_symbols(left: str, right: str) -> bool:
    """True of any first rule, and not of a title or a word with its count."""
    return len(left) == 1 and len(right.removesuffix(END)) <= 1


def _holds_bytes(pairs: list[tuple[str, str]], filename: str) -> bool:
    """merges.txt and codes share a header, so only the tokens or the file's name tell them apart."""
    letters = {letter for left, right in pairs for letter in left + right}
    if not letters <= BYTES.keys() or any(right.endswith(END) for _, right in pairs):
        return False
    return to_letters(b" ") in letters or filename.lower().endswith(("merges.txt", "vocab.bpe"))


def _marker(pairs: list[tuple[str, str]], declared: str) -> str:
    """The declared marker, unless the rules contradict it: the wrong one would mis-segment in silence."""
    first = next((right for _, right in pairs if right.endswith(END)), None)
    if first is not None and (first == END) != (declared == "end"):
        raise InputError("real_header_unwanted" if first == END else "real_header_missing")
    return declared


def _like_gpt2(pairs: list[tuple[str, str]]) -> Json:
    """GPT-2 numbers the 256 bytes and then the token of each rule."""
    made = [left + right for left, right in pairs]
    tokens = dict.fromkeys([*BYTES, *made, *(part for pair in pairs for part in pair)])
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}
    vocabulary = {token: number for number, token in enumerate(tokens)}
    return {
        "pre_tokenizer": byte_level,
        "decoder": byte_level,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": pairs},
    }
