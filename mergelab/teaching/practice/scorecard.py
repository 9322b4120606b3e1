"""One visitor's answers. Their browser keeps a copy, which a new session takes back."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from mergelab.teaching.practice.marking import Mark, Unreadable, mark
from mergelab.teaching.practice.questions import KINDS, Question

#: The copy goes to the browser with every screen, so the oldest answers past this are forgotten.
MOST_ANSWERS = 1_000


class Entry(NamedTuple):
    kind: str
    right: bool
    answer: list[str]


@dataclass
class Scorecard:
    #: By question, the first answer that could be read.
    entries: dict[str, Entry] = field(default_factory=dict)
    #: The last try, and the question that it was at.
    latest: tuple[str, Mark | Unreadable] | None = None
    #: Until it is, the browser's copy may hold more than this does.
    settled: bool = False

    def answer(self, key: str, question: Question, answer: list[str]) -> None:
        if isinstance(self.outcome(key, question), Mark):
            return
        outcome = mark(question, answer)
        self.latest, self.settled = (key, outcome), True
        if isinstance(outcome, Mark):
            self._keep(self.entries | {key: Entry(question.kind, outcome.right, outcome.answer)})

    def outcome(self, key: str, question: Question) -> Mark | Unreadable | None:
        if self.latest and self.latest[0] == key:
            return self.latest[1]
        return mark(question, self.entries[key].answer) if key in self.entries else None

    def results(self, kind: str | None = None) -> list[bool]:
        """Whether each answer was right, oldest first."""
        return [entry.right for entry in self.entries.values() if kind in (None, entry.kind)]

    def clear(self) -> None:
        self.entries, self.latest, self.settled = {}, None, True

    def saved(self) -> str:
        return json.dumps(self.entries, ensure_ascii=False, separators=(",", ":"))

    def restore(self, saved: str) -> None:
        """A damaged copy is as good as none."""
        self.settled = True
        try:
            entries = {
                key: Entry(kind, right is True, list(map(str, answer)))
                for key, (kind, right, answer) in json.loads(saved).items()
                if kind in KINDS
            }
        except (ValueError, TypeError, AttributeError):
            return
        self._keep(entries | self.entries)

    def _keep(self, entries: dict[str, Entry]) -> None:
        self.entries = dict(list(entries.items())[-MOST_ANSWERS:])
