"""Text that training never sees, to test a tokenizer on."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tokenizer.corpus import Corpus, spread_evenly
from tokenizer.errors import InputError

#: A tenth is held out, but no more than about this much.
SHARE, MOST_WORDS, MOST_CHARACTERS = 0.1, 5_000, 50_000
#: A longer line is taken in parts, so that a text without line breaks can be divided too.
LONGEST_LINE = 2_000


@dataclass(frozen=True)
class Unseen:
    #: Each line without its line end, or each entry of a list, and how often it occurs.
    lines: dict[str, int]
    is_list: bool = False

    @classmethod
    def of(cls, corpus: Corpus) -> "Unseen":
        """All of a second text."""
        if isinstance(corpus.content, Mapping):
            found = cls(dict(corpus.content), is_list=True)
        else:
            found = cls(_lines([corpus.content] if isinstance(corpus.content, str) else corpus.content))
        if not found.words:
            raise InputError("empty_test")
        return found

    @cached_property
    def words(self) -> Counter[str]:
        """What lies between white space. So every tokenizer is measured on the same words."""
        words: Counter[str] = Counter()
        for line, count in self.lines.items():
            for word in line.split():
                words[word] += count
        return words


def hold_out(corpus: Corpus) -> tuple[Corpus, Unseen]:
    """What to train on, and what to test on. The same corpus is always divided in the same way."""
    content = corpus.content
    if isinstance(content, Mapping):
        kept, held = _drawn(content)
        rest, unseen = replace(corpus, content=kept), Unseen(held, is_list=True)
    elif isinstance(content, str):
        lines, taken = _every_so_often(_parts(content))
        rest, unseen = replace(corpus, content="".join(lines)), Unseen(_lines(taken))
    else:
        texts, taken = _every_so_often([part for text in content for part in _parts(text, whole=True)])
        rest, unseen = replace(corpus, content=tuple(texts)), Unseen(_lines(taken))
    if not (rest.content and unseen.words):
        raise InputError("nothing_held_out")
    return rest, unseen


def _drawn(words: Mapping[str, int]) -> tuple[dict[str, int], dict[str, int]]:
    """Each occurrence has the same chance."""
    counts = np.fromiter(words.values(), np.int64)
    held = np.random.default_rng(0).binomial(counts, min(SHARE, MOST_WORDS / counts.sum()))
    held[counts.argmax()] += not held.any()
    kept, held_out = (
        {word: count for word, count in zip(words, part.tolist(), strict=True) if count}
        for part in (counts - held, held)
    )
    return kept, held_out


def _parts(text: str, *, whole: bool = False) -> list[str]:
    """Its lines, which add up to it. If it may stay `whole`, it does unless it is long."""
    if whole and len(text) <= LONGEST_LINE:
        return [text]
    lines = text.splitlines(keepends=True)
    longest = (
        LONGEST_LINE
        if whole or sum(not line.isspace() for line in lines) > 1
        else min(LONGEST_LINE, len(text) // 10 + 1)
    )
    part = re.compile(rf"(?s).{{1,{longest}}}(?:(?= )|\Z)|.{{1,{LONGEST_LINE}}}?(?= |\Z)|.{{{LONGEST_LINE}}}")
    return [each for line in lines for each in ([line] if len(line) <= longest else part.findall(line))]


def _every_so_often(parts: list[str]) -> tuple[list[str], list[str]]:
    filled = [at for at, part in enumerate(parts) if not part.isspace()]
    words = sum(part.count(" ") for part in parts) + len(filled)
    share = min(SHARE, MOST_WORDS / max(words, 1), MOST_CHARACTERS / max(sum(map(len, parts)), 1))
    held = {at for number, at in enumerate(filled, 1) if spread_evenly(number, share)}
    held = held or set(filled[1:][-1:])
    return [part for at, part in enumerate(parts) if at not in held], [parts[at] for at in sorted(held)]


def _lines(texts: Iterable[str]) -> dict[str, int]:
    return dict(Counter(line for text in texts for line in text.splitlines() if line.strip()))
