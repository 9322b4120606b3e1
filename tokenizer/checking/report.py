"""The verdict on one list, as data and as a few lines of English."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tokenizer.checking.causes import Finding
from tokenizer.checking.replay import Marked
from tokenizer.checking.slips import loose_sign
from tokenizer.checking.written import MergeList, text_of
from tokenizer.merging.log import MergeLog
from tokenizer.merging.ranking import Candidate
from tokenizer.settings import Settings
from tokenizer.text.display import show_score, visible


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
        if not self.mistake:
            ties = sum(mark.verdict == "tie" for mark in self.marks)
            return _say("right_with_ties" if ties else "right", n=len(self.read), ties=ties)
        mark, best = self.mistake.mark, self.mistake.best
        facts: dict[str, object] = {"n": self.first_wrong, "expected": self.expected, **vars(self.settings)}
        if mark:
            stated = ", ".join(number.text for number in mark.written.stated)
            result = "" if mark.written.result is None else visible(text_of(mark.written.result))
            score = _working(mark.count, mark.score)
            facts |= {"yours": mark, "score": score, "stated": stated, "result": result}
        kind = self.mistake.kind
        if meant := self.mistake.meant:
            kind, facts["meant"] = "unmarked", f"{visible(meant.left)} + {visible(meant.right)}"
        sentences = [_say("wrong", **facts), _say(f"mistake_{kind}", **facts)]
        if best and self.mistake.kind not in ("count", "result", "extra", "stopped"):
            pair = f"{visible(best.left)} + {visible(best.right)}"
            sentences.append(_say("best", pair=pair, score=_working(best.count, best.score)))
        return " ".join(sentences)

    def remarks(self) -> list[str]:
        lines = [_say("sign", sign=self.doubtful_sign)] if self.doubtful_sign else []
        if proof := self.proof:
            lines.append(_say("cause", why=describe(proof), n=proof.reproduces, of=len(self.read)))
        lines += [_say("hint", why=describe(hint)) for hint in self.hints[:3]]
        if self.expected is not None and not self.strict:
            lines.append(_say("length", n=len(self.read), expected=self.expected))
        if self.marker_inferred:
            lines.append(_say("inferred", marker=self.settings.marker))
        lines += [_say("skipped", line=line, text=repr(text[:80])) for line, text in self.read.skipped[:10]]
        if len(self.read.skipped) > 10:
            lines.append(_say("skipped_more", n=len(self.read.skipped) - 10))
        return lines


def describe(finding: Finding) -> str:
    detail = finding.facts.get("stale")
    text = _say(f"{finding.code}_{detail}" if detail else finding.code, **finding.facts)
    return text + (_say("with_tie", **finding.facts) if "with_tie" in finding.facts else "")


def _working(count: int | None, score: Any) -> str:
    if count is None:
        return ""
    return f"count {count:,}" if isinstance(score, int) else f"score {show_score(score)}, count {count:,}"


def _pair_data(tokens: list[str], count: int | None, score: Any) -> dict[str, Any]:
    return {
        "tokens": tokens,
        "count": count,
        "score": score if isinstance(score, int | None) else float(score),
    }


def _say(key: str, /, **facts: object) -> str:
    return _sentences()[key].format(**facts)


@cache
def _sentences() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("report.toml").read_text("utf-8"))
