"""How a tokenizer does on text that training never saw, as its vocabulary grows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tokenizer.encoding.baselines import Baselines
from tokenizer.merging.log import MergeLog
from tokenizer.protocols import Log, Progress
from tokenizer.text.tokens import UNKNOWN, Token
from tokenizer.unigram.log import PruningLog
from tokenizer.unigram.trainer import onward

SHARE = 0.1
MOST_WORDS = 5_000
SIZES = 14


@dataclass(frozen=True)
class Point:
    size: int
    tokens_per_word: float
    #: The share of running words with an `[UNK]` in them.
    unknown: float


def split(words: dict[str, int]) -> tuple[dict[str, int], dict[str, int]]:
    """Words to train on and words held out. Each occurrence has the same chance, and the draw is fixed."""
    counts = np.fromiter(words.values(), np.int64)
    held = np.random.default_rng(0).binomial(counts, min(SHARE, MOST_WORDS / counts.sum()))
    kept, held_out = (
        {word: count for word, count in zip(words, part.tolist(), strict=True) if count}
        for part in (counts - held, held)
    )
    return (kept, held_out) if kept else (words, {})


def subword_curve(log: MergeLog, test: dict[str, int], progress: Progress) -> list[Point]:
    steps = sorted({0, *_spread(log.steps)})
    points = []
    for done, step in enumerate(steps):
        progress(done, len(steps))
        model = log.tokenizer(step)
        points.append(
            _point(len(log.vocabulary_ids(step)), test, [model.segment(word).tokens for word in test])
        )
    return points


def pruning_curve(log: PruningLog, test: dict[str, int], progress: Progress) -> list[Point]:
    """Unigram's steps are all larger than its final size, so prune on, over the sizes that merging passes."""
    smaller = onward(log, lambda done, most: progress(done, 2 * most))
    made = np.array(smaller.sizes) - len(log.alphabet)
    steps = sorted({int(abs(made - wanted).argmin()) for wanted in (0, *_spread(made[0]))}, reverse=True)
    points = []
    for done, step in enumerate(steps):
        progress(100 + 100 * done // len(steps), 200)
        model = smaller.tokenizer(step)
        points.append(_point(smaller.sizes[step], test, [model.segment(word).tokens for word in test]))
    return points


def word_curve(log: Log, test: dict[str, int]) -> list[Point]:
    """A vocabulary of the commonest whole words."""
    rank = {
        log.words[word]: rank for rank, word in enumerate((-log.counts).argsort(kind="stable").tolist(), 1)
    }
    ranks, counts = (
        np.array([rank.get(word, len(rank) + 1) for word in test]),
        np.fromiter(test.values(), np.int64),
    )
    sizes = [size for size in _spread(len(rank)) if size >= min(len(log.alphabet), len(rank) // 10)]
    return [Point(size, 1.0, float(counts[ranks > size].sum() / counts.sum())) for size in sizes]


def character_point(log: Log, test: dict[str, int]) -> Point:
    baselines = Baselines(log.words, log.settings)
    return _point(baselines.size("char"), test, [baselines.segment(word, "char").tokens for word in test])


def _point(size: int, test: dict[str, int], segmented: list[list[Token]]) -> Point:
    rows, total = list(zip(test.values(), segmented, strict=True)), sum(test.values())
    length = sum(count * len(tokens) for count, tokens in rows)
    return Point(size, length / total, sum(count for count, tokens in rows if UNKNOWN in tokens) / total)


def _spread(most: int) -> list[int]:
    """Sizes up to `most`, closer together where the curves bend."""
    return sorted({round(size) for size in np.geomspace(max(1, most / 200), most, SIZES)}) if most else []


#: For each family of log: its curve, from the log, the words to test on, and what to tell of progress.
CURVES: dict[str, Callable[[Any, dict[str, int], Progress], list[Point]]] = {
    "merging": subword_curve,
    "pruning": pruning_curve,
}
