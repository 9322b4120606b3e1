"""Which tokenizers are in the lineup.

Each has a name, as in a link: settings or a baseline (`tokenizer/measuring/specs.py`), a model on the Hugging
Face Hub, or an uploaded file.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mergelab.recipes import Recipe
from mergelab.state.state import LONGEST_LINEUP, State
from mergelab.views import titles
from mergelab.views.titles import YOURS
from tokenizer.algorithms import DEFAULT, PRUNING
from tokenizer.encoding.baselines import METHODS as BASELINES
from tokenizer.errors import InputError
from tokenizer.measuring import specs

READY = {
    "algorithms": ("bpe", "wordpiece", "likelihood", "unigram"),
    "units": tuple(f"algorithm=bpe,unit={unit}" for unit in ("char", "jamo", "byte")),
    "models": ("bpe", "mbert", "gpt2"),
}
#: No name on the Hub has brackets. Further files are "(file 2)" and so on.
FILE = "(file)"
_FILE = re.compile(r"\(file(?: \d+)?\)")

#: By page, the parameter that names the tokenizer which is looked into.
MEMBER = {"segment": "method", "models": "model", "vocabulary": "method"}

SEGMENT_ROWS = (*BASELINES, "bpe", "wordpiece", "likelihood", "unigram", "bytes")
#: Those that wait under "More rows".
MORE_ROWS = ("mixed", "likelihood", "unigram")


def names(state: State) -> list[str]:
    """The user's lineup, or else the one that the page opens on."""
    if state.lineup:
        return list(state.lineup)
    if state.page == "models":
        models = filter(None, state.get("models", "gpt2,bert").split(","))
        has_own = (state.corpus or state.visit) and state.get("detail") != "continue"
        return [*dict.fromkeys(models), *[YOURS] * bool(has_own)]
    if state.page == "vocabulary":
        return ["word", "bpe", "wordpiece", "unigram"]
    wanted = (*MORE_ROWS,) if state.get("rows") == "all" else (state.get("method"), *PRUNING * state.prunes)
    return [name for name in SEGMENT_ROWS if name not in MORE_ROWS or name in wanted]


def changes_of(state: State, name: str) -> dict[str, Any] | None:
    """Its algorithm, and the settings that it changes. None for a real model or a file."""
    if name == YOURS:
        return {"algorithm": state.algorithm}
    try:
        changed = specs.settings_of(name)
    except InputError:  # only the older parameter `models` can hold such a name, and it is no model's either
        return None
    usual = DEFAULT if name in BASELINES else state.settings().get("algorithm", DEFAULT)
    return None if changed is None else {"algorithm": usual} | changed


def recipe_of(state: State, name: str) -> Recipe:
    changed = changes_of(state, name)
    assert changed is not None
    return state.recipe(**changed)


def real_names(state: State) -> list[str]:
    return [name for name in names(state) if changes_of(state, name) is None]


def is_file(name: str) -> bool:
    return bool(_FILE.fullmatch(name))


def title(state: State, name: str) -> str:
    if is_file(name) and name in state.uploads:
        return titles.shortened(state.uploads[name].name)
    changed = changes_of(state, name)
    return titles.title(name, changed["algorithm"] if changed else None, names(state))


def choose(state: State, chosen: Sequence[str]) -> State:
    """From now on the lineup is the user's, on every page. A file that leaves it is let go."""
    lineup = tuple(dict.fromkeys(state.algorithm if name == YOURS else name for name in chosen))
    if len(lineup) > max(LONGEST_LINEUP, len(names(state))):
        raise InputError("lineup_full", most=LONGEST_LINEUP)
    uploads = {use: upload for use, upload in state.uploads.items() if use in lineup or not is_file(use)}
    return replace(state, lineup=lineup[:LONGEST_LINEUP], uploads=uploads)
