"""The step table as Markdown, for homework and slides."""

import re
from collections.abc import Iterable, Mapping

from tokenizer.merging.log import Entry, Event, MergeLog
from tokenizer.text.display import show_score, visible

COLUMNS = ("step", "pair", "token", "count", "score", "tied", "forced", "dictionary")
NUMERIC = ("step", "count", "score", "tied")

# Past these sizes a dictionary does not fit in a cell.
MOST_WORDS = 12
MOST_SYMBOLS = 200


def write(log: MergeLog, headings: Mapping[str, str]) -> str:
    small = len(log.words) <= MOST_WORDS and len(log.symbols.ids) <= MOST_SYMBOLS
    columns = COLUMNS if small else COLUMNS[:-1]
    rows = [
        [_escaped(headings.get(column, column)) for column in columns],
        ["---:" if column in NUMERIC else "---" for column in columns],
        *(_cells(event) + ([_dictionary(event.dictionary)] if small else []) for event in log.events),
    ]
    credit = f"\n{_code_span(log.credit)}\n" if log.credit else ""
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + credit


def _cells(event: Event) -> list[str]:
    return [
        str(event.step),
        f"{_code([event.left])} + {_code([event.right])}",
        _code([event.token]),
        f"{event.count:,}",
        show_score(event.score),
        f"{event.tied:,}" if event.tied > 1 else "",
        "✓" if event.forced else "",
    ]


def _dictionary(entries: list[Entry]) -> str:
    return ", ".join(f"{_code(entry.tokens)} ×{entry.count:,}" for entry in entries)


def _code(tokens: Iterable[str]) -> str:
    """Tokens as a code span, in which nothing is markup and every character leaves a mark."""
    return _code_span(" ".join(map(visible, tokens)))


def _code_span(text: str) -> str:
    if "\\|" in text:  # renderers disagree on whether this ends the cell inside a code span
        return _escaped(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return fence + padding + text.replace("|", "\\|") + padding + fence


def _escaped(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
