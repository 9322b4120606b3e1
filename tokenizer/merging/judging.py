"""A second opinion: what another algorithm would choose in each state of a run."""

from tokenizer.merging.index.pairs import PairIndex
from tokenizer.merging.index.shortlist import Shortlist
from tokenizer.merging.log import MergeLog
from tokenizer.merging.scores import SCORES, below_threshold
from tokenizer.merging.ties import TieRule
from tokenizer.training import Progress


def choices(log: MergeLog, algorithm: str, min_count: int) -> list[int | None]:
    """For each step, the pair that the algorithm would merge next, or None where it would stop."""
    index, score = PairIndex(log.symbols, log.steps), SCORES[algorithm]
    shortlist, tie_rule = Shortlist(index, score, min_count), TieRule(log.settings.tie, log.tokens)
    chosen: list[int | None] = []
    for step in range(log.steps + 1):
        best = shortlist.best()
        pair = tie_rule.winner(index, best) if len(best) else None
        stops = pair is None or below_threshold(algorithm, score.value(index, pair), log.settings.min_gain)
        chosen.append(None if stops else pair)
        if step < log.steps:
            index.merge(log.merges[step].pair)
    return chosen


def disagreements(log: MergeLog, algorithm: str, min_count: int, progress: Progress) -> list[int]:
    """The steps at which this algorithm and the run's own would choose differently."""
    own = choices(log, log.settings.algorithm, log.settings.min_count)
    progress(1, 2)
    return [step for step, pair in enumerate(choices(log, algorithm, min_count)) if pair != own[step]]


def parting(first: MergeLog, second: MergeLog) -> int | None:
    """The first merge at which two runs differ, also by one having stopped. None if they never do."""
    for step, (one, other) in enumerate(zip(first.merges, second.merges, strict=False), 1):
        if (one.left_id, one.right_id) != (other.left_id, other.right_id):
            return step
    return None if first.steps == second.steps else min(first.steps, second.steps) + 1
