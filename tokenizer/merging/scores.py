"""The three ways to score a pair. They are the only difference between the algorithms."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tokenizer.merging.index.state import State
from tokenizer.text.symbols import Ints

Values: TypeAlias = NDArray[Any]
Exact: TypeAlias = int | Fraction | float

GAIN_TOLERANCE = 1e-9
MANY_PAIRS = 1_500


def frequency(state: State, pairs: Ints) -> Values:
    """BPE: count(ab)."""
    return state.pair_counts.take(pairs)


def ratio(state: State, pairs: Ints) -> Values:
    """WordPiece: count(ab) / (count(a) × count(b))."""
    left, right = state.part_counts(pairs)
    return state.pair_counts.take(pairs) / np.multiply(left, right, dtype=float)


def gain(state: State, pairs: Ints) -> Values:
    """Likelihood: L after the merge − L before."""
    twins = state.are_twins(pairs)
    return gain_from_counts(state.replacements(pairs), *state.part_counts(pairs), twins, state.length)


def gain_from_counts(made: Ints, left: Ints, right: Ints, twins: Values, length: Ints | int) -> Values:
    """L = Σ c·ln(c) − N·ln(N), and a merge changes four of its terms: the new token's, N's, a's and b's."""
    right = right - made * twins  # a+a draws on the same count twice
    gains: Values = made * np.log(made) + _fall(length, made) - _fall(left, made) - _fall(right, made)
    # Huge terms that nearly cancel leave a float too few digits to tell a tie, or a gain from none.
    for at in (made > 10_000 * (1 + abs(gains))).nonzero()[0]:
        counts = np.broadcast_arrays(made, left, right, length)
        gains[at] = _precise_gain(*(int(each[at]) for each in counts))
    return gains


def log_likelihood(token_counts: Ints) -> float:
    """L = Σ c·ln(c/N): how well single-token frequencies predict the corpus."""
    counts = token_counts[token_counts > 0]
    return math.fsum(counts * np.log(counts / counts.sum()))


def _fall(count: Ints | int, taken: Ints) -> Values:
    """How far c·ln(c) falls when c drops by `taken`, in a form that keeps its digits for a large c."""
    rest = count - taken
    fall: Values = taken * np.log(count) + rest * np.log1p(taken / np.maximum(rest, 1))
    return fall


def _precise_gain(made: int, left: int, right: int, length: int) -> float:
    def term(count: int) -> Decimal:
        return count * Decimal(count or 1).ln()

    def fall(count: int) -> Decimal:
        return term(count) - term(count - made)

    with localcontext(prec=50):
        return float(round(term(made) + fall(length) - fall(left) - fall(right), 20))


def exact_ratio(state: State, pair: int) -> Fraction:
    left, right = (int(state.token_counts[token]) for token in state.parts(pair))
    return Fraction(int(state.pair_counts[pair]), left * right)


def _are_small(state: State, pairs: Ints) -> bool:
    """Whether their ratios are fractions too small to be that close without being equal."""
    left, right = state.part_counts(pairs)
    products = np.multiply(left, right, dtype=float)
    return bool(products[products.argmax()] * state.pair_counts.take(pairs).max() < 1e11)


def _best_fractions(state: State, pairs: Ints) -> Ints:
    """Of pairs whose ratios look alike as floats, those that are best as fractions."""
    if _are_small(state, pairs):
        return pairs
    fractions = [exact_ratio(state, pair) for pair in pairs.tolist()]
    best = max(fractions)
    return pairs[[fraction == best for fraction in fractions]]


def _gain_ceiling(count: int, length: int) -> float:
    """The gain is greatest when neither part occurs outside the pair."""
    count = min(count, length)
    return count * (math.log(length / count) + 1)


def _gain_contenders(state: State, pairs: Ints) -> Ints:
    """Drops pairs by a bound that takes one logarithm, where the gain itself takes seven."""
    if len(pairs) < MANY_PAIRS:
        return pairs
    counts = state.pair_counts.take(pairs)
    left_share, right_share = (counts / part for part in state.part_counts(pairs))
    # From ln(x) ≥ 1 − 1/x. It does not hold for a+a, so those pairs always stay.
    bounds = counts * (
        np.log(left_share * right_share * state.length / counts) + left_share + right_share - 1
    )
    twins = state.are_twins(pairs)
    bounds[twins] = -np.inf
    reached = gain(state, pairs[[bounds.argmax()]]).item()
    return pairs[twins | (bounds >= reached * (1 - 1e-6))] if reached > 1 else pairs


@dataclass(frozen=True)
class Score:
    #: The scores of many pairs at once.
    of: Callable[[State, Ints], Values]
    #: How far below a score another may lie and still tie with it.
    slack: Callable[[float], float]
    #: The most that a pair with this count can score in a corpus of this length.
    ceiling: Callable[[int, int], float]
    #: For a costly score: a quick way to drop pairs that cannot be best.
    contenders: Callable[[State, Ints], Ints] | None = None
    #: For a score that floats only approximate: its exact value, and the true best among near ties.
    exact: Callable[[State, int], Exact] | None = None
    settle: Callable[[State, Ints], Ints] | None = None

    def best(self, state: State, pairs: Ints, values: Values) -> Ints:
        """The pairs that share the best score."""
        top = values[values.argmax()].item()
        near = pairs[values >= top - self.slack(top)]
        return self.settle(state, near) if self.settle and len(near) > 1 else near

    def value(self, state: State, pair: int) -> Exact:
        if self.exact:
            return self.exact(state, pair)
        value: Exact = self.of(state, np.array([pair])).item()
        return value


SCORES = {
    "bpe": Score(frequency, slack=lambda _: 0, ceiling=lambda count, _: count),
    "wordpiece": Score(
        ratio,
        slack=lambda score: score * 1e-12,
        ceiling=lambda *_: math.inf,  # the rarer, the better
        exact=exact_ratio,
        settle=_best_fractions,
    ),
    "likelihood": Score(
        gain,
        slack=lambda score: GAIN_TOLERANCE * max(1, abs(score)),
        ceiling=_gain_ceiling,
        contenders=_gain_contenders,
    ),
}


def below_threshold(algorithm: str, best: Exact, min_gain: float) -> bool:
    """Likelihood stops when the best gain is not above `min_gain`, rounding errors aside."""
    return algorithm == "likelihood" and best - SCORES[algorithm].slack(float(best)) <= min_gain
