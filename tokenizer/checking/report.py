"""The verdict on one list, as data. Its words are in `mergelab/views/ruling.py`."""

from dataclasses import dataclass
from typing import Any

from tokenizer.checking.causes import Finding
from tokenizer.checking.replay import Marked
from tokenizer.merging.log import MergeLog
from tokenizer.merging.ranking import Candidate
from tokenizer.settings import Settings
from tokenizer.typed.slips import loose_sign
from tokenizer.typed.written import MergeList


@dataclass(frozen=True)
class Mistake:
    """The first wrong merge. `log.dictionary(step)` is the dictionary in which it was made."""

    #: A verdict or a slip of `Marked`. When strict, also "missing" or "extra": the list's length is wrong.
    kind: str
    step: int
    #: None for a merge that is missing.
    mark: Marked | None
    #: The student's pair, if it is a candidate, and the pair that training takes, if any is left.
    yours: Candidate | None
    best: Candidate | None
    #: For an absent pair that only lacks a marker: the candidate that has it.
    meant: Candidate | None = None


@dataclass(frozen=True, repr=False)
class Report:
    #: What was read, and the settings under which it was judged.
    read: MergeList
    settings: Settings
    strict: bool
    #: Whether the marker was taken from the list's own spelling.
    marker_inferred: bool
    #: One for each merge. In a brief report they end with the first wrong one.
    marks: list[Marked]
    #: The list replayed, with `force` for each merge that training would not have made. In a brief report,
    #: it agrees with the list up to the first wrong merge.
    log: MergeLog
    mistake: Mistake | None
    #: The fault that reproduces the list past its first wrong merge.
    proof: Finding | None
    #: Whatever else gives exactly this list. A hint never changes the verdict.
    hints: list[Finding]
    #: The number of merges asked for, if the list has more, or has fewer while training would go on.
    expected: int | None

    @property
    def right(self) -> bool:
        return self.mistake is None

    @property
    def first_wrong(self) -> int | None:
        """Counted from 1."""
        return None if self.mistake is None else self.mistake.step + 1

    @property
    def cause(self) -> str | None:
        return self.proof.code if self.proof else None

    @property
    def doubtful_sign(self) -> str | None:
        """A sign in the first wrong merge that the corpus has, though the line may be unfinished."""
        mark = self.mistake.mark if self.mistake and self.read.notation == "paper" else None
        return loose_sign(mark.written) if mark and mark.verdict == "absent" else None

    def to_data(self) -> dict[str, Any]:
        """What `mergelab check --json` prints."""
        mistake, mark = self.mistake, self.mistake.mark if self.mistake else None
        return {
            "right": self.right,
            "first_wrong": self.first_wrong,
            "cause": self.cause,
            "mistake": mistake.kind if mistake else None,
            "yours": mark and _pair_data([token.text for token in mark.tokens], mark.count, mark.score),
            "best": mistake
            and (best := mistake.best)
            and _pair_data([best.left, best.right], best.count, best.score),
            "proof": self.proof and vars(self.proof),
            "hints": [vars(hint) for hint in self.hints],
            "merges": len(self.read),
            "expected": self.expected,
            "marker": self.settings.marker,
            "marker_inferred": self.marker_inferred,
            "notation": self.read.notation,
            "skipped": [{"line": line, "text": text} for line, text in self.read.skipped],
            "read": [
                {
                    "line": each.written.line,
                    "tokens": [token.text for token in each.tokens],
                    "verdict": each.label,
                }
                for each in self.marks
            ],
        }

    def __repr__(self) -> str:
        return "\n".join([self.headline(), *self.remarks()])

    def _repr_html_(self) -> str:
        from mergelab.portable.report import report_html

        return report_html(self)

    def headline(self) -> str:
        from mergelab.views import ruling

        return ruling.plain_headline(self)

    def remarks(self) -> list[str]:
        from mergelab.views import ruling

        return ruling.plain_remarks(self)


def _pair_data(tokens: list[str], count: int | None, score: Any) -> dict[str, Any]:
    return {
        "tokens": tokens,
        "count": count,
        "score": score if isinstance(score, int | None) else float(score),
    }
