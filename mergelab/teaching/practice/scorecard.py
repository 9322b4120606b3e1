"""One visitor's answers. They live in the session, so a reload starts afresh."""

from dataclasses import dataclass, field

from mergelab.teaching.practice.marking import Mark, Unreadable, mark
from mergelab.teaching.practice.questions import Question


@dataclass
class Scorecard:
    #: By question: its kind, and the mark of the first answer that could be read.
    marks: dict[str, tuple[str, Mark]] = field(default_factory=dict)
    unread: tuple[str, Unreadable] | None = None

    def answer(self, key: str, question: Question, answer: list[str]) -> None:
        if key in self.marks:
            return
        outcome = mark(question, answer)
        if isinstance(outcome, Mark):
            self.marks[key] = (question.kind, outcome)
        else:
            self.unread = (key, outcome)

    def outcome(self, key: str) -> Mark | Unreadable | None:
        if key in self.marks:
            return self.marks[key][1]
        return self.unread[1] if self.unread and self.unread[0] == key else None

    def results(self, kind: str | None = None) -> list[bool]:
        """Whether each answer was right, oldest first."""
        return [marked.right for its_kind, marked in self.marks.values() if kind in (None, its_kind)]

    def clear(self) -> None:
        self.marks.clear()
        self.unread = None
