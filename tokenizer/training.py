"""Where training starts: count the corpus's words, and hand them to the algorithm's family."""

from collections.abc import Iterable, Mapping
from typing import Any

from tokenizer import limits
from tokenizer.corpus import Corpus
from tokenizer.merging import trainer
from tokenizer.merging.log import MergeLog
from tokenizer.protocols import Progress
from tokenizer.settings import Settings

#: How each family of `algorithms.ALGORITHMS` learns from counted words.
FAMILIES = {"merging": trainer.learn}


def train(
    corpus: str | Iterable[str] | Mapping[str, int] | Corpus,
    *,
    progress: Progress | None = None,
    **options: Any,
) -> MergeLog:
    """Train on running text, a list of texts, or words with counts. The options are those of `Settings`.

    >>> [event.token for event in train("low low lower", marker="none", merges=2).events]
    ['lo', 'low']
    """
    settings = Settings.of(options)
    corpus = Corpus.of(corpus)
    log = learn(corpus.words(settings), settings, progress, corpus)
    if log.dropped:
        raise log.dropped_error(log.dropped[0])
    return log


def learn(
    words: dict[str, int], settings: Settings, progress: Progress | None = None, corpus: Corpus | None = None
) -> MergeLog:
    """Train on counted words. If they come from `corpus`, its credit and its limit come along."""
    with limits.replaced("token_bytes", corpus.token_limit if corpus else None):
        log = FAMILIES[settings.traits.family](words, settings, progress)
    log.credit = corpus.credit if corpus else None
    return log
