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
    |[ub]?(?P<fence>"{3}|'{3})(?![:,])(?P<long>(?s:\\.|(?!(?P=fence)).)*+)(?P=fence)?
    |[ub]?"(?P<double>(?:[^"\\\n]|\\.)*+)"?|[ub]?'(?P<single>(?:[^'\\\n]|\\.)*+)'?
    |[“‘](?P<curly>[^”’\n]*+)[”’]?|(?P<bare>[^\s,;:=()\[\]{}]+)|(?P<newline>\n)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|x[0-9a-fA-F]{2}|[\\/'\"nrtbf\n])")


@dataclass(slots=True)
class Node:
    """A number, a name, a string, or a pair of brackets."""

    line: int
    #: "bare", "string", "bytes" (held as Latin-1 letters) or "brackets".
    kind: str
    #: Several strings in a row are the symbols of one word: `"h" "##u" "##g"`.
    parts: list[str] = field(default_factory=list)
    #: What the brackets hold, cut at the commas, and whether there is a `:` or `=` among it.
    items: list[list["Node"]] = field(default_factory=list)
    keyed: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.parts)

    @property
    def is_number(self) -> bool:
        return self.kind == "bare" and is_count(self.text)


def parse(text: str) -> tuple[Node, list[int], int | None]:
    """The whole text as one node, the lines that hold only a comment, and that of a bracket left open."""
    stack, comments = [Node(1, "brackets")], []
    line, last, last_line = 1, "comma", 0
    for token in _TOKEN.finditer(text):
        kind, inner = token.lastgroup or "", stack[-1]
        if kind in ("newline", "comment"):
            comments += [line] if kind == "comment" and line > last_line else []
            line += kind == "newline"
            continue
        if kind == "key":
            inner.keyed = True
        elif kind == "close" and len(stack) > 1:
            stack.pop()
        elif kind != "comma":
            if last in ("comma", "open", "close") or not inner.items:
                inner.items.append([])
            if kind == "open" and len(stack) < _DEEPEST:
                stack.append(Node(line, "brackets"))
                inner.items[-1].append(stack[-1])
            else:
                _add(inner.items[-1], _node(token, line), joins=last == kind)
                line += token[0].count("\n")
        last, last_line = kind, line
    return stack[0], comments, stack[1].line if len(stack) > 1 else None


def _add(item: list[Node], node: Node, *, joins: bool) -> None:
    before = item[-1] if joins and item and item[-1].parts and item[-1].line == node.line else None
    if before and not (node.kind == "bare" and (node.is_number or is_count(before.parts[-1]))):
        before.parts += node.parts
    else:
        item.append(node)


def _node(token: re.Match[str], line: int) -> Node:
    text = token[token.lastgroup or 0]
    if token.lastgroup in ("bare", "open", "close"):
        return Node(line, "bare", [text])
    if "\\" in text:
        text = _ESCAPE.sub(lambda code: code[0].replace("\\/", "/").encode().decode("unicode_escape"), text)
        # JSON writes an emoji as two halves.
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
    return Node(line, "bytes" if token[0].startswith("b") else "string", [text])
