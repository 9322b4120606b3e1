"""Judges lists of merges against one corpus."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from tokenizer import limits
from tokenizer.algorithms import MERGING
from tokenizer.checking.causes import Trials, other_suspects, tie_suspects
from tokenizer.checking.markers import with_markers
from tokenizer.checking.replay import Marked, Replay, best_in, follow, replay
from tokenizer.checking.report import Mistake, Report
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.merging.log import MergeLog
from tokenizer.merging.trainer import learn
from tokenizer.protocols import Progress
from tokenizer.settings import Settings, check_choice
from tokenizer.typed.meaning import spelled_marker
from tokenizer.typed.merges import read_merges
from tokenizer.typed.slips import refuse_slips, without_padding
from tokenizer.typed.written import MergeList

MOST_KEPT_LOGS = 8


def check(
    corpus: str | Iterable[str] | Mapping[str, int] | Corpus,
    listed: Any = None,
    strict: bool = False,
    **settings: Any,
) -> Report:
    """Judge a list of merges: a text in any notation, a list or dict of pairs, a path, bytes, or a log.

    The list may be named `merges=`. After a list, `merges=` is the setting: how many are asked for.

    >>> hug = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
    >>> check(hug, "u+g: 20, p+u", marker="none").headline()
    'Wrong at merge 2. The list has p + u (count 12). Training takes u + n (count 16).'
    """
    listed = read_given(settings.pop("merges", None) if listed is None else listed)
    return Checker(Corpus.of(corpus), settings_to_check(settings), strict=strict).judge(listed)


def settings_to_check(options: Mapping[str, Any]) -> Settings:
    settings = Settings.of(options)
    if settings.force:
        raise InputError("check_forced")
    return settings


def read_given(given: Any) -> MergeList:
    from tokenizer.reading.encodings import decode_other  # training alone needs no detector of encodings

    if isinstance(given, PathLike):
        try:
            with Path(given).open("rb") as file:
                given = file.read(limits.limit("log_bytes") + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", str(error))
            raise InputError("unreadable_file", name=str(given), reason=reason) from None
    if isinstance(given, bytes):
        limits.check("log_bytes", len(given))
        given = decode_other(given)[0] if given else ""
    if isinstance(given, MergeLog):
        given = [(event.left, event.right) for event in given.events]
    if isinstance(given, MergeList):
        return given
    if not isinstance(given, Iterable) or hasattr(given, "columns"):
        raise InputError("merges_not_a_list", value=type(given).__name__)
    return read_merges(given)


class Checker:
    """Whatever it trains for one list, it keeps for the next.

    The marker is taken from a list that spells one, if `infer_marker`. By default that is so under `auto`.
    """

    def __init__(
        self, corpus: Corpus, settings: Settings, *, strict: bool = False, infer_marker: bool | None = None
    ) -> None:
        check_choice("algorithm", settings.algorithm, MERGING)
        self.strict, self._asked = strict, settings
        self._infers = settings.marker == "auto" if infer_marker is None else infer_marker
        self._settings = replace(
            settings, marker=settings.word_marker, force=(), merges=None, vocab_size=None
        )
        self._trials = Trials(corpus)
        self.words = self._trials.words(settings)
        self._logs: dict[str, list[MergeLog]] = {}

    def judge(self, listed: MergeList, *, brief: bool = False, progress: Progress | None = None) -> Report:
        """A `brief` report marks nothing after the first wrong merge, which is far quicker for many lists."""
        listed = without_padding(listed, self._settings)
        texts = [*self.words, *self._settings.special_tokens]
        refuse_slips(listed, self._settings, cache(lambda sign: any(sign in text for text in texts)))
        settings = self._settings_for(listed)
        symbols = self._trials.symbols(settings)
        if brief:
            done = self._until_wrong(listed, settings)
        else:
            done = replay(listed, self.words, symbols, settings, lambda _: False, progress)
        expected = self._expected(done, len(listed))
        mistake = self._mistake(done, expected)

        wrong = mistake is not None and mistake.kind not in ("missing", "extra", "result")
        suspects = list(tie_suspects(settings)) if any(mark.verdict == "tie" for mark in done.marks) else []
        if mistake and wrong:
            # A tie rule can make a tied pair wrong, and no other.
            suspects = [*(suspects if mistake.kind == "tie" else ()), *other_suspects(settings)]
        findings = self._trials.findings(listed, settings, suspects, not self.strict, progress)
        proven = mistake and wrong and findings and findings[0].reproduces > mistake.step + 1
        proof = findings[0] if proven else None
        hints = [each for each in findings if each.reproduces == len(listed) and each is not proof]
        if any(each.code != "preset" and each.reproduces == len(listed) for each in findings):
            hints = [hint for hint in hints if hint.code != "preset"]  # one change says more than several
        inferred = settings.marker != self._settings.marker
        return Report(
            listed, settings, self.strict, inferred, done.marks, done.log, mistake, proof, hints, expected
        )

    def _settings_for(self, listed: MergeList) -> Settings:
        if not self._infers:
            return self._settings
        marker = spelled_marker(
            (merge.names for merge in listed.merges), lambda text: any(text in word for word in self.words)
        )
        is_space = marker == "start" and self._settings.keeps_spaces  # there `▁` is how a space is shown
        return replace(self._settings, marker=marker) if marker and not is_space else self._settings

    def _until_wrong(self, listed: MergeList, settings: Settings) -> Replay:
        def ends(mark: Marked) -> bool:
            return not mark.is_right(self.strict)

        if settings.marker not in self._logs:
            self._logs[settings.marker] = [learn(self.words, replace(settings, merges=len(listed)))]
        logs = self._logs[settings.marker]
        for log in logs:
            if done := follow(listed, log, ends):
                return done
        done = replay(listed, self.words, self._trials.symbols(settings), settings, ends)
        logs[1:] = [done.log, *logs[1 : MOST_KEPT_LOGS - 1]]
        return done

    def _expected(self, done: Replay, length: int) -> int | None:
        if self._asked.merges is None and self._asked.vocab_size is None:
            return None
        log = done.log
        asked, _ = self._asked.budget(len(log.symbols.alphabet))
        ran_out = length < asked and length <= log.steps and best_in(log, log.state(length)).choice is None
        return None if length == asked or ran_out else asked

    def _mistake(self, done: Replay, expected: int | None) -> Mistake | None:
        marks = done.marks[:expected] if self.strict else done.marks
        mark = next((mark for mark in marks if not mark.is_right(self.strict)), None)
        if mark:
            is_best = replace(mark, slip="").is_right(self.strict)
            kind, step = mark.slip if is_best else mark.verdict, mark.step
        elif self.strict and expected is not None:
            step = len(marks)
            kind, mark = ("extra", done.marks[step]) if step < len(done.marks) else ("missing", None)
        else:
            return None
        ranking = done.log.ranking(done.log.state(step))
        yours = ranking.find(mark.pair) if mark and mark.pair is not None and mark.pair in ranking else None
        meant = (
            with_markers(done.log, step, mark.tokens) if mark and mark.tokens and kind == "absent" else None
        )
        return Mistake(kind, step, mark, yours, next(iter(ranking.top(1)), None), meant)
