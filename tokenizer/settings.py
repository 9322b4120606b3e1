"""The choices on which textbooks and libraries differ, and when training stops."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from tokenizer import limits
from tokenizer.algorithms import ALGORITHMS, DEFAULT, Algorithm
from tokenizer.errors import InputError

DEFAULT_MERGES = 100

CHOICES = {
    "algorithm": tuple(ALGORITHMS),
    "split": ("whitespace", "punctuation", "gpt2"),
    "unit": ("char", "jamo", "byte"),
    "marker": ("auto", "end", "continuation", "start", "attached", "none"),
    "tie": ("first", "smallest", "largest", "oldest"),
}

_PLAIN_BPE = {"algorithm": "bpe", "split": "whitespace", "unit": "char", "min_count": 1}

# Settings under which our merges equal those of a textbook or library.
PRESETS: dict[str, dict[str, Any]] = {
    "sennrich": {**_PLAIN_BPE, "marker": "end", "tie": "first"},
    "subword_nmt": {**_PLAIN_BPE, "marker": "attached", "tie": "largest", "min_count": 2},
    "hugging_face": {**_PLAIN_BPE, "marker": "none", "tie": "oldest"},
    "cs336": {**_PLAIN_BPE, "split": "gpt2", "unit": "byte", "marker": "none", "tie": "largest"},
}


class Forced(NamedTuple):
    """Take this pair, as typed, for merge `step`. With no `right`, any pair that makes `left` will do."""

    step: int
    left: str
    right: str = ""


@dataclass(frozen=True, kw_only=True)
class Settings:
    algorithm: str = DEFAULT
    split: str = "whitespace"
    unit: str = "char"
    marker: str = "auto"
    tie: str = "first"
    lowercase: bool = False
    merges: int | None = None
    vocab_size: int | None = None
    min_count: int = 1
    min_gain: float = 0.0
    force: tuple[Forced, ...] = ()

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.generic):  # as from a notebook's `np.arange`
                object.__setattr__(self, name, value.item())
        for name, choices in CHOICES.items():
            check_choice(name, getattr(self, name), choices)
        check_choice("lowercase", self.lowercase, (True, False))
        _check_whole("min_count", self.min_count, least=1)
        if self.merges is not None:
            _check_whole("merges", self.merges, least=0)
            limits.check("merges", self.merges)
        if self.vocab_size is not None:
            _check_whole("vocab_size", self.vocab_size, least=1)
        if not isinstance(self.min_gain, int | float) or not math.isfinite(self.min_gain):
            raise InputError("bad_number", setting="min_gain", value=str(self.min_gain))
        object.__setattr__(self, "force", _forced_merges(self.force))

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Settings":
        """From the keyword arguments of `train`."""
        for name in options:
            check_choice("options", name, tuple(setting.name for setting in fields(cls)))
        return cls(**options)

    @property
    def traits(self) -> Algorithm:
        return ALGORITHMS[self.algorithm]

    @property
    def word_marker(self) -> str:
        """The marker in force. GPT-2's split needs none, because a word keeps its leading space."""
        if self.marker != "auto":
            return self.marker
        return "none" if self.split == "gpt2" else self.traits.marker

    def budget(self, alphabet: int) -> tuple[int, str]:
        """How many merges may be made, and the setting that says so."""
        if self.vocab_size is None:
            return DEFAULT_MERGES if self.merges is None else self.merges, "merges"
        room = self.vocab_size - alphabet
        if room < 0:
            raise InputError("vocab_too_small", size=self.vocab_size, alphabet=alphabet)
        if self.merges is not None and self.merges <= room:
            return self.merges, "merges"
        limits.check("merges", room)
        return room, "vocab_size"


def check_choice(setting: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        listed = ", ".join(map(str, choices))
        raise InputError("bad_choice", setting=setting, value=str(value), choices=listed)


def _check_whole(setting: str, value: object, *, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise InputError("bad_whole_number", setting=setting, value=str(value), least=least)


def _forced_merges(given: Iterable[Any]) -> tuple[Forced, ...]:
    """Accepts `[(1, "o", "v")]` or `{1: ("o", "v")}`."""
    rows = [(step, *pair) for step, pair in given.items()] if isinstance(given, Mapping) else given
    forced: dict[int, Forced] = {}
    for row in rows:
        match row:
            case [int() | np.integer() as step, str(left), str(right)] if step >= 1 and left:
                if step in forced:
                    raise InputError("force_twice", step=step)
                forced[int(step)] = Forced(int(step), left, right)
            case _:
                raise InputError("bad_force", value=str(row))
    return tuple(sorted(forced.values()))
