"""A forgiving parser for the brackets and strings of JSON and Python. It runs nothing.

`ast` would refuse `{l o w: 5}` and the cut-off start of a list, and takes 140 times a list's size in memory.
"""

import re
from dataclasses import dataclass, field

from tokenizer.reading.counts import is_count

_DEEPEST = 20
# A string's closing quote is optional, so that no search for one is ever repeated.
_TOKEN = re.compile(
    r"""(?P<comment>(?:\#\s|//|```)[^\n]*)|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<comma>[,;])|(?P<key>:|=>?)
    |[ub]?(?P<fence>"{3}|'{3})(?P<long>(?s:\\.|(?!(?P=fence)).)*+)(?P=fence)?
    |[ub]?"(?P<double>(?:[^"\\\n]|\\.)*+)"?|[ub]?'(?P<single>(?:[^'\\\n]|\\.)*+)'?
    |[“‘](?P<curly>[^”’\n]*+)[”’]?|(?P<bare>[^\s,;:=()\[\]{}]+)|(?P<newline>\n)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|x[0-9a-fA-F]{2}|[\\/'\"nrtbf\n])")


@dataclass(slots=True)
class Atom:
    """A number, a name or a string. Several in a row are the symbols of one word: `"h" "##u" "##g"`."""

    line: int
    parts: list[str]
    quoted: bool
    #: Written as `b"…"`. Its bytes are held as Latin-1 letters.
    is_bytes: bool

    @property
    def text(self) -> str:
        return " ".join(self.parts)


@dataclass(slots=True)
class Group:
    """What one pair of brackets holds, cut at its commas."""

    line: int
    items: list[list["Atom | Group"]] = field(default_factory=list)
    keyed: bool = False
    closed: bool = False


def parse(text: str) -> tuple[Group, list[int]]:
    """The whole text as one group, and the lines that hold only a comment."""
    stack, comments = [Group(1, closed=True)], []
    line, last, last_line = 1, "comma", 0
    for token in _TOKEN.finditer(text):
        kind, group = token.lastgroup or "", stack[-1]
        if kind == "newline":
            line += 1
            continue
        if kind == "comment":
            comments += [line] if line > last_line else []
            continue
        if kind == "key":
            group.keyed = True
        elif kind == "close" and len(stack) > 1:
            stack.pop().closed = True
        elif kind != "comma":
            if last in ("comma", "open", "close") or not group.items:
                group.items.append([])
            if kind == "open" and len(stack) < _DEEPEST:
                stack.append(Group(line))
                group.items[-1].append(stack[-1])
            else:
                _add_atom(group.items[-1], _atom(token, line), joins=last == kind)
                line += token[0].count("\n")
        last, last_line = kind, line
    return stack[0], comments


def _add_atom(item: list[Atom | Group], atom: Atom, *, joins: bool) -> None:
    before = item[-1] if joins and item else None
    numeric = (
        not atom.quoted and isinstance(before, Atom) and any(map(is_count, (before.parts[-1], atom.text)))
    )
    if isinstance(before, Atom) and before.line == atom.line and not numeric:
        before.parts += atom.parts
    else:
        item.append(atom)


def _atom(token: re.Match[str], line: int) -> Atom:
    text, quoted = token[token.lastgroup or 0], token.lastgroup not in ("bare", "open")
    if quoted and "\\" in text:
        text = _ESCAPE.sub(lambda code: code[0].replace("\\/", "/").encode().decode("unicode_escape"), text)
        # JSON writes an emoji as two halves.
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
    return Atom(line, [text], quoted, is_bytes=quoted and token[0].startswith("b"))
