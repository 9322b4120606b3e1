"""Endless questions from a seed: make a few drafts, and keep the one that teaches most."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

from mergelab.teaching.practice.dice import Dice
from mergelab.teaching.practice.material import LEVELS, Level, Material, Supply
from mergelab.teaching.practice.mistakes import most_frequent, unweighted_best, word_shares
from mergelab.teaching.practice.questions import KINDS, MergeQuestion, PairQuestion, Question, WordQuestion
from tokenizer.errors import InputError
from tokenizer.merging.log import MergeLog
from tokenizer.merging.ranking import Candidate
from tokenizer.training import learn

MIXED = "mixed"
TRIES = 8
#: The working for more would not fit the screen.
MOST_TOKENS = 6

#: A question, and what it should be like with the weightiest wish first: each is True if it is met.
Draft: TypeAlias = tuple[Question, tuple[bool, ...]]


@dataclass(frozen=True)
class QuestionSet:
    supply: Supply
    seed: int
    level: str
    kind: str = MIXED

    def question(self, number: int) -> Question:
        """Numbered from 1. A mixed set takes the kinds in turn, passing over any that cannot be asked."""
        first = (number - 1) % len(KINDS)
        for kind in KINDS[first:] + KINDS[:first] if self.kind == MIXED else (self.kind,):
            if question := _best_draft(self.supply, self.seed, self.level, kind, number):
                return question
        raise InputError("practice_no_question")


@lru_cache(maxsize=256)
def _best_draft(supply: Supply, seed: int, level: str, kind: str, number: int) -> Question | None:
    best: Draft | None = None
    for draft in _drafts(supply, Dice(seed, level, kind, number), LEVELS[level], kind):
        if best is None or draft[1] > best[1]:
            best = draft
        if all(best[1]):
            break
    return best[0] if best else None


def _drafts(supply: Supply, dice: Dice, level: Level, kind: str) -> Iterator[Draft]:
    # Both are settled before any draft, or whatever is easier to find would come up more often.
    algorithm, unknown = _algorithm(dice, level, kind), dice.pick((True, False))
    for _ in range(TRIES):
        material = supply.draw(dice, level, algorithm)
        merges = dice.between(*(level.rules if kind in ("segment", "unknown") else level.steps))
        log = learn(material.words, replace(material.settings, merges=merges))
        if kind == "segment":
            yield from _segment(material, log, level)
        elif kind == "unknown":
            yield from _unknown(material, log, level, unknown)
        elif kind in ("count", "score"):
            yield from _pair(kind, material, log, dice)
        else:
            yield from _merge(kind, material, log, level, dice)


def _algorithm(dice: Dice, level: Level, kind: str) -> str:
    if kind in ("segment", "unknown") and level.name != "easy":
        return dice.pick(("bpe", "wordpiece"))
    return "wordpiece" if kind in ("score", "wordpiece") else "bpe"


def _lively_step(log: MergeLog) -> tuple[int, list[Candidate]]:
    """The last step that still has a choice of pairs, with its candidates. A tiny corpus soon runs out."""
    for step in range(log.steps, 0, -1):
        if len(candidates := log.candidates(step)) >= 3:
            return step, candidates
    return 0, log.candidates(0)


def _pair(kind: str, material: Material, log: MergeLog, dice: Dice) -> Iterator[Draft]:
    step, candidates = _lively_step(log)
    for pair in dice.shuffled(candidates):
        needs_a_sum = len(word_shares(log, step, pair)) > 1 or len(log.words) == 1
        # Otherwise the pair's count would stand in for both of its tokens' counts.
        counts_differ = kind == "count" or max(pair.left_count, pair.right_count) > pair.count
        yield PairQuestion(kind, log, step, material.changes, pair), (counts_differ, needs_a_sum)


def _merge(kind: str, material: Material, log: MergeLog, level: Level, dice: Dice) -> Iterator[Draft]:
    step, candidates = _lively_step(log)
    if not candidates:
        return
    best = [pair for pair in candidates if pair.rank == 1]
    tempting = most_frequent(candidates) if kind == "wordpiece" else unweighted_best(log, step, candidates)
    wrong = [pair for pair in dict.fromkeys(tempting[:2] + candidates) if pair.rank > 1]
    options = dice.shuffled((best[:2] + wrong + best[2:])[: level.options])
    has_trap = level.name == "easy" or any(pair.rank > 1 for pair in tempting)
    wishes = (bool(wrong), len(wrong) >= level.options - 2, len(best) <= 2, has_trap)
    yield MergeQuestion(kind, log, step, material.changes, options), wishes


def _segment(material: Material, log: MergeLog, level: Level) -> Iterator[Draft]:
    model = log.tokenizer()
    for text in [*material.new_words, *material.words]:
        word = model.segment(text)
        if word.faults or len(word.symbols) < 2:
            continue
        question = WordQuestion("segment", log, log.steps, material.changes, word)
        joins = len(word.symbols) - len(word.tokens)
        has_trap = level.name != "hard" or question.by_other_method.tokens != word.tokens
        is_new = text not in material.words
        yield question, (joins > 0, is_new, 1 < len(word.tokens) <= MOST_TOKENS, joins > 1, has_trap)


def _unknown(material: Material, log: MergeLog, level: Level, wanted: bool) -> Iterator[Draft]:
    model = log.tokenizer()
    letters = {symbol.data for symbol in log.symbols.alphabet}
    for text in material.new_words:
        word = model.segment(text)
        missing = [symbol for symbol in word.symbols if not model.knows(symbol)]
        # The hardest case is a letter that the corpus has, but only in another position.
        has_trap = level.name != "hard" or all(symbol.data in letters for symbol in missing)
        question = WordQuestion("unknown", log, log.steps, material.changes, word)
        yield question, (bool(word.faults) == wanted, len(missing) <= 1, has_trap)
