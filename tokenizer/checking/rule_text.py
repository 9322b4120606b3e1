"""A list of merges as people write it: `e s`, `e+s`, `(e, s)`, `e + s → es`, or just `es, est`."""

import re

from tokenizer.errors import InputError

MOST_RULES = 500
MOST_CHARACTERS = 20_000

_TOKEN = r"""'[^']+'|"[^"]+"|[^\s,()\[\]]+"""
_BRACKETED = re.compile(rf"[(\[]\s*({_TOKEN})\s*[,\s]\s*({_TOKEN})\s*[)\]]")
_ADDED = re.compile(r"(?<![^\s,;(])([^\s+(,][^\s+,]*)\s*\+\s*([^\s+,;)→]+?)(?=$|[\s,;)→]|->|=)")
_LABEL = re.compile(
    r"^\s*(?:[-*•]\s+(?=\S+\s*[\s+]\S)|(?:merge|step|rule|병합|단계)?\s*\d+\s*(?:[.):]|번째:?|단계:?)\s+)",
    re.I,
)
_RESULT = re.compile(r"\s*(?:→|⇒|->|=>|\s=\s).*")
_COUNT = re.compile(r"\s*(?:\(\s*[\d./]+\s*[번회]?\s*\)|:\s*[\d./]+)\s*$")


def read_rules(text: str) -> list[tuple[str, str]]:
    """Each merge as (left, right), or as (token, "") where only its result is written.

    >>> read_rules("1. e + s → es\\n2. (es, t)\\nl o, low")
    [('e', 's'), ('es', 't'), ('l', 'o'), ('low', '')]
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError("rules_too_long", most=MOST_RULES)
    lines = [_LABEL.sub("", line).strip() for line in text.splitlines()]
    lines = [line for line in lines if line and not line.startswith(("#version", "# "))]
    if len(lines) > 1 and all(re.fullmatch(r"[^\s,(+]+\s*,\s*[^\s,+]+", line) for line in lines):
        lines = [line.replace(",", " ") for line in lines]  # two columns
    rules = [rule for line in lines for rule in _read_line(line, alone=len(lines) == 1)]
    if not rules:
        raise InputError("rules_empty")
    if len(rules) > MOST_RULES:
        raise InputError("rules_too_long", most=MOST_RULES)
    return [(unquoted(left), unquoted(right)) for left, right in rules]


def _read_line(line: str, *, alone: bool) -> list[tuple[str, str]]:
    if pairs := _BRACKETED.findall(line) or _ADDED.findall(line):
        return pairs
    rules = []
    listed = line[1:-1] if line[0] + line[-1] in ("[]", "{}") else line
    items = [line] if re.fullmatch(r"\S*[^\s,;] \S*[,;]\S*|[,;] \S+", line) else re.split(r"[,;]", listed)
    for item in items:
        parts = _COUNT.sub("", _RESULT.sub("", item)).split()
        if len(parts) == 3 and (parts[2].isdecimal() or parts[2] == parts[0] + parts[1]) and not alone:
            parts.pop()  # a count, or the result
        if len(parts) == 2:
            rules.append((parts[0], parts[1]))
        elif len(parts) == 1 or (alone and len(items) == 1):
            rules += [(part, "") for part in parts]
        elif parts:
            raise InputError("rule_unclear", rule=item.strip())
    return rules


def unquoted(token: str) -> str:
    quoted = len(token) > 2 and token[0] + token[-1] in ("''", '""', "‘’", "“”", "``")
    return token[1:-1] if quoted else token
