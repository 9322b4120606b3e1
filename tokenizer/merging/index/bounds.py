"""Cheap upper bounds on likelihood's gain, so that most pairs need no scoring."""

import math

import numpy as np

from tokenizer.merging.index.state import State
from tokenizer.merging.scores import gain
from tokenizer.text.symbols import Ints

MANY_PAIRS = 1_500


def gain_ceiling(count: int, length: int) -> float:
    """The gain is greatest when neither part occurs outside the pair."""
    count = min(count, length)
    return count * (math.log(length / count) + 1)


def gain_contenders(state: State, pairs: Ints) -> Ints:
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
