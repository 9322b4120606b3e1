"""Released links to Segment and Real models, in today's parameters."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from mergelab.screens.lineup import models
from mergelab.screens.lineup.choice import FILE
from mergelab.screens.segment.paging import PART, spans_of
from mergelab.screens.segment.stages import RULES_AT_ONCE
from mergelab.state import changes
from mergelab.state.state import State
from tokenizer.errors import InputError
from tokenizer.real.assumptions import CHOICES
from tokenizer.text.words import split_words

#: On Segment, a `part` was up to so many words and letters, or one stretch of a long word.
PART_WORDS, PART_LETTERS, STRETCH_LETTERS = 10, 60, 360


def rewritten(state: State) -> State:
    for setting, choices in CHOICES.items():
        for value in choices:
            if state.given(f"assume_{setting}") == changes.as_text(value):
                state = changes.set_params(
                    models.assume(state, FILE, setting, value), **{f"assume_{setting}": None}
                )
    if state.get("kind") == "vocabulary" and state.given("vocabulary") is None:
        state = changes.set_params(state, vocabulary=state.given("rules"), rules=None)
    if state.given("part") is None:
        return state
    part, state = state.number("part", 1), changes.set_params(state, part=None)
    if state.get("detail") == "first" and state.given("rank") is None:  # it was a page of rules
        return changes.set_params(state, rank=min((part - 1) * RULES_AT_ONCE + 1, 10**8))
    starts = [0]
    with suppress(InputError):  # the page says what is wrong with the settings
        starts += islice(_part_starts(state), part)
    return changes.set_params(state, at=starts[-1])


def _part_starts(state: State) -> Iterator[int]:
    text = state.get("text")
    if state.page == "models":
        yield from (part.start() for part in PART.finditer(text))
        return
    words, held, letters = split_words(text, state.recipe().settings), PART_WORDS, 0
    for word, (start, end) in zip(words, spans_of(text, words), strict=True):
        if held == PART_WORDS or letters + len(word) > PART_LETTERS:
            stretches, held, letters = -(-len(word) // STRETCH_LETTERS), 0, 0
            yield from (start + (end - start) * number // stretches for number in range(stretches))
        held, letters = held + 1, letters + len(word)
