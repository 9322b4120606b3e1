"""Marks a student's list of merges, and finds the conventions under which it is right."""

from dataclasses import dataclass, replace

from tokenizer.merging.log import MergeLog
from tokenizer.merging.ties import TieRule
from tokenizer.merging.trainer import Trainer
from tokenizer.protocols import Progress
from tokenizer.settings import CHOICES, Forced, Settings
from tokenizer.text.notation import typed
from tokenizer.text.symbols import lay_out


@dataclass(frozen=True)
class Marked:
    written: tuple[str, str]
    #: "best", "tie" (as good, but not the tie rule's pick), "wrong", or "absent" (no candidate at all).
    verdict: str
    #: The step of the replay that this merge was judged at. An absent pair changes nothing.
    step: int


@dataclass(frozen=True)
class Report:
    #: The student's merges, replayed under the marker that they were marked with.
    log: MergeLog
    marks: list[Marked]
    #: For each marker that reproduces the whole list, the tie rules that do.
    conventions: dict[str, list[str]]

    @property
    def first_wrong(self) -> int:
        """The index of the first wrong merge, or the length of the list."""
        wrong = (index for index, mark in enumerate(self.marks) if mark.verdict in ("wrong", "absent"))
        return next(wrong, len(self.marks))


def check(
    words: dict[str, int], settings: Settings, rules: list[tuple[str, str]], progress: Progress
) -> Report:
    """Each merge is judged in the student's own dictionary, so one slip does not make the rest wrong.

    The marker in the settings is kept unless the list stays right for longer under another one.
    """
    markers = list(dict.fromkeys([settings.word_marker, *CHOICES["marker"][1:]]))
    reports = []
    for done, marker in enumerate(markers):
        progress(done, len(markers))
        reports.append(_mark(words, replace(settings, marker=marker), rules))
    conventions = {marker: ties for report in reports for marker, ties in report.conventions.items()}
    return replace(max(reports, key=lambda report: report.first_wrong), conventions=conventions)


def _mark(words: dict[str, int], settings: Settings, rules: list[tuple[str, str]]) -> Report:
    trainer = Trainer(lay_out(words, settings), settings, len(rules))
    index, tokens = trainer.index, trainer.tokens
    tie_rules = {name: TieRule(name, tokens) for name in CHOICES["tie"]}
    marks, force, fitting = [], [], list(tie_rules)
    for written in rules:
        pair = trainer.forcing.find(index, *written)
        if pair is None:
            marks.append(Marked(written, "absent", index.step))
            fitting = []
            continue
        picked_by = [name for name, rule in tie_rules.items() if rule.winner(index, trainer.best) == pair]
        verdict = "best" if settings.tie in picked_by else "tie" if pair in trainer.best else "wrong"
        marks.append(Marked(written, verdict, index.step))
        fitting = [name for name in fitting if name in picked_by]
        force.append(Forced(index.step + 1, *(typed(tokens[token], settings) for token in index.parts(pair))))
        trainer.merge(pair, forced=True)

    trainer.settings = replace(settings, force=tuple(force), merges=len(force), vocab_size=None)
    return Report(trainer.finish(words, "merges"), marks, {settings.word_marker: fitting} if fitting else {})
