"""Lists written as code: JSON, a Python dict or Counter, tuples, records, or a list of texts."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.reading.brackets import Atom, Group, parse
from tokenizer.reading.counts import count_of, is_count
from tokenizer.reading.headings import MOST_TITLES
from tokenizer.reading.names import COUNT_NAMES, WORD_NAMES
from tokenizer.reading.spelling import plain_words

#: In `{"verbatim": {...}}` the words are taken as they are, with their spaces and markers.
VERBATIM = "verbatim"

_OPENING = re.compile(
    r"^[ \t]*+(?:[\w .>\[\],:]{1,60}[=:] *+)?(?:[\w.]{1,40}(?=\(\s*+[(\[{<\w]))?[(\[{]", re.M
)
_JSON_OBJECT = re.compile(r'\s*+\{\s*+"')
_FACTORY = re.compile(r"(?<=defaultdict\()(?:<class 'int'>|int),")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    word: str = ""
    #: None for something that is no pair at all.
    count: str | None = None
    quoted: bool = False


def read_json(text: str) -> Corpus | None:
    """A faultless JSON object of counts, read fast. Anything else is left to `read_literal`."""
    if not _JSON_OBJECT.match(text):
        return None
    try:
        pairs = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        return None
    verbatim = len(pairs) == 1 and pairs[0][0] == VERBATIM and isinstance(pairs[0][1], tuple)
    pairs = pairs[0][1] if verbatim else pairs
    if not pairs or not all(type(count) is int and count > 0 and (word or verbatim) for word, count in pairs):
        return None
    if verbatim and len(words := dict(pairs)) == len(pairs):
        return Corpus(words)
    return Corpus(plain_words(pairs))


def is_literal(head: str) -> bool:
    """Whether brackets near the start hold mostly pairs of a word and a count."""
    if _start(head) is None:
        return False
    rows = list(_rows(_parsed(head)[0], top=True))
    good = [row for row in rows if row.word and is_count(row.count or "")]
    if all(is_count(row.word) and not row.quoted for row in good):
        return False
    quoted = all(row.quoted for row in good)
    if not quoted and len(good) < 2 and not head.startswith("{"):  # (Smith, 2020)
        return False
    return 2 * len(good) > len(rows) or (quoted and 3 * len(good) >= len(rows))


def read_literal(text: str) -> Corpus:
    tree, skipped = _parsed(text)
    entries = []
    for row in _rows(tree, top=True):
        if row.count is None or not row.word:
            raise _refusal("bad_entry", row.line, text)
        entries.append((row.word, count_of(row.count, row.line)))
    _refuse_unclosed(tree)
    return Corpus(plain_words(entries), skipped_lines=skipped)


def is_list_of_texts(head: str) -> bool:
    """Whether it starts as `corpus = ["The cat sat.", …`. With prose above it, it is part of that prose."""
    if (start := _start(head, most_titles=0)) is None:
        return False
    texts = [text for _, text in _texts(_parsed(head)[0])]
    return 2 * texts.count(None) < len(texts) and (len(texts) > 1 or "[" in head[start:].partition("\n")[0])


def read_texts(text: str) -> Corpus:
    tree, skipped = _parsed(text)
    texts = []
    for line, each in _texts(tree):
        if each is None:
            raise _refusal("bad_text_entry", line, text)
        texts.append(each)
    _refuse_unclosed(tree)
    return Corpus(tuple(texts), skipped_lines=skipped)


def _texts(tree: Group) -> Iterator[tuple[int, str | None]]:
    """The line and text of each item in the first brackets, with None for anything else, there or after."""
    first, *rest = tree.items or [[]]
    group = first[0] if len(first) == 1 else _wrapped(first) if first else None
    if isinstance(group, Group) and not group.keyed:
        for item in group.items:
            atoms = [node for node in item if isinstance(node, Atom) and node.quoted]
            yield item[0].line, _joined(atoms) if atoms == item else None
        yield from ((item[0].line, None) for item in rest)


def _joined(atoms: list[Atom]) -> str | None:
    """None for bytes that are no text."""
    text = "".join(part for atom in atoms for part in atom.parts)
    try:
        return text.encode("latin-1").decode() if atoms[0].is_bytes else text
    except UnicodeError:
        return None


def _refusal(code: str, line: int, text: str) -> InputError:
    return InputError(code, line=line, text=text.split("\n")[line - 1].strip())


def _start(text: str, most_titles: int = MOST_TITLES // 4) -> int | None:
    """Where the line with the first bracket begins, if only a few titles are above it."""
    blank = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    if (opening := _OPENING.search(text, blank)) is None:
        return None
    above = [line for line in text[blank : opening.start()].split("\n") if line.strip()]
    titles = [line for line in above if not line.lstrip().startswith(("#", "//", "```", "import ", "from "))]
    entry_like = any(len(line) > 80 or re.search(r"^\W*\d|\d\W*$", line) for line in titles[1:])
    return None if entry_like or len(titles) > most_titles else opening.start()


def _parsed(text: str) -> tuple[Group, tuple[int, ...]]:
    """The code as a tree, and the lines of its titles and comments."""
    start = _start(text) or 0
    tree, comments = parse("\n" * text.count("\n", 0, start) + _FACTORY.sub("", text[start:], count=1))
    titles = [number for number, line in enumerate(text[:start].split("\n"), 1) if line.strip()]
    return tree, tuple(titles + comments)


def _refuse_unclosed(tree: Group) -> None:
    last = tree.items[-1][-1] if tree.items else None
    if isinstance(last, Group) and not last.closed:
        raise InputError("unclosed_bracket", line=last.line)


def _rows(group: Group, *, top: bool = False) -> Iterator[Row]:
    items = group.items
    if not top and (rows := _record(group) or _pair(group)):
        yield from rows
    elif items and (inner := _wrapped(items[0])):
        yield from _rows(inner)
        yield from (Row(item[0].line) for item in items[1:])
    else:
        for item in items:
            if len(item) == 1 and isinstance(item[0], Group):
                yield from _rows(item[0])
            elif group.keyed and (not top or isinstance(item[0], Group)) and len(item) % 2 == 0:
                yield from map(_row, item[::2], item[1::2])
            else:
                yield Row(item[0].line)


def _wrapped(item: list[Atom | Group]) -> Group | None:
    """The brackets in `vocab = Counter(...)` or `"words": {...}`."""
    *names, last = item
    named = names and all(isinstance(name, Atom) and not _is_number(name) for name in names)
    return last if named and isinstance(last, Group) else None


def _row(word: Atom | Group, count: Atom | Group) -> Row:
    if isinstance(count, Group):
        return Row(count.line)
    nodes = [word] if isinstance(word, Atom) else [node for item in word.items for node in item]  # (l, o, w)
    symbols = [node for node in nodes if isinstance(node, Atom)]
    if not symbols or symbols != nodes or (isinstance(word, Group) and all(map(_is_number, symbols))):
        return Row(word.line)
    # Spaces can set symbols apart only where none is a space itself, or a part of a character.
    exact = symbols[0].is_bytes or (len(symbols) > 1 and any(" " in symbol.text for symbol in symbols))
    text = _joined(symbols) if exact else " ".join(symbol.text for symbol in symbols)
    return Row(count.line, text or "", count.text, isinstance(word, Group) or word.quoted)


def _is_number(node: Atom | Group) -> bool:
    return isinstance(node, Atom) and not node.quoted and is_count(node.text)


def _pair(group: Group) -> list[Row]:
    """`("low", 5)` or `(5, "low")`."""
    match group.items:
        case [[first], [second]] if not group.keyed and (isinstance(second, Atom) or _is_number(first)):
            return [
                _row(second, first) if _is_number(first) and not _is_number(second) else _row(first, second)
            ]
    return []


def _record(group: Group) -> list[Row]:
    """`{"word": "low", "count": 5}`, or the same with a whole column under each name."""
    if not group.keyed or len(group.items) > MOST_TITLES:
        return []
    fields = [(item[0].text.lower(), item[-1]) for item in group.items if isinstance(item[0], Atom)]
    words = [value for name, value in fields if name in WORD_NAMES and not _is_number(value)]
    counts = [value for name, value in fields if name in COUNT_NAMES]
    match words, counts:
        case [Group() as left], [Group() as right] if len(left.items) == len(right.items):
            return [_row(word[-1], count[-1]) for word, count in zip(left.items, right.items, strict=True)]
        case [word], [count] if isinstance(word, Group) or word.quoted:
            return [_row(word, count)]
    return []
