"""The lessons in order, and their text: one file for each lesson and language."""

import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any

from mergelab.i18n import LOCALES
from mergelab.teaching.lessons import models, pruning, segmenting, splitting, training, variants
from mergelab.teaching.lessons.screen import Examples, Screen

#: Links name a lesson by its number, so a new one goes last.
LESSONS: list[Callable[[Examples], list[Screen]]] = [
    training.why_subwords,
    training.compression,
    training.dictionary,
    training.unseen_tokens,
    segmenting.rules_in_order,
    segmenting.what_is_compressed,
    variants.wordpiece,
    segmenting.getting_it_back,
    variants.korean,
    splitting.splitting,
    pruning.unigram,
    models.embeddings,
    models.stumbling,
]
#: By number, those that show a real model's tokens.
WITH_REAL_MODELS = (LESSONS.index(models.stumbling) + 1,)


@cache
def text(number: int, language: str) -> dict[str, Any]:
    """A `title`, perhaps a `credit`, and for each `screen` a `text`, a `question` and a `reveal`."""
    file = LOCALES / language / "lessons" / f"{LESSONS[number - 1].__name__}.toml"
    return tomllib.loads(file.read_text("utf-8"))


def length(number: int) -> int:
    return len(text(number, "en")["screen"])
