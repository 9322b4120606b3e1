"""One word of each kind, found in or made from the current corpus."""

from collections.abc import Iterator
from itertools import chain

from mergelab.i18n import language
from mergelab.identity import remembered
from mergelab.views.segment.lineup import Lineup
from tokenizer.corpora import BUILT_IN
from tokenizer.text.words import split_words

KINDS = ("seen", "built", "unknown", "position")
WORDS_TRIED = 40
STRANGE_LETTERS, STRANGE_WORDS = "yzxq", ("😀", "뷁", "ʒ")

#: Model-written, for the corpus that the page opens on.
EVERYDAY_SENTENCE = "Yesterday Mikhail recieved a beautiful letter from 서울대학교 about tokenizers 😀"
EVERYDAY_WORDS = {"name": "Siobhan", "typo": "definately", "korean": "고양이처럼"}


def opening(lineup: Lineup) -> str:
    """The text that the page opens on."""
    return EVERYDAY_SENTENCE if _is_everyday(lineup) else " ".join(list(examples(lineup).values())[:3])


def offered(lineup: Lineup) -> dict[str, str]:
    """The words to try, by kind."""
    return EVERYDAY_WORDS if _is_everyday(lineup) else examples(lineup)


def _is_everyday(lineup: Lineup) -> bool:
    return lineup.runs["bpe"].recipe.source.name == "everyday"


@remembered(64)
def examples(lineup: Lineup) -> dict[str, str]:
    """By kind. A kind that this corpus cannot show is left out."""
    found: dict[str, str] = {}
    for text in _trials(lineup):
        words = [word for word in split_words(text, lineup.settings) if lineup.kind(word) in KINDS]
        if words:
            word = max(words, key=lambda word: KINDS.index(lineup.kind(word)))
            found.setdefault(lineup.kind(word), word)
    return {kind: found[kind] for kind in KINDS if kind in found}


def _trials(lineup: Lineup) -> Iterator[str]:
    run = lineup.runs["bpe"]
    common = [run.log.words[word][:20].strip() for word in (-run.log.counts).argsort(kind="stable")[:300]]
    words = sorted(
        filter(None, common), key=lambda word: (_foreign(word), len(word) < (5 if word.isascii() else 3))
    )[:WORDS_TRIED]
    built_in = BUILT_IN.get(run.recipe.source.name)
    return chain(
        words[:1],
        sorted(built_in.sample.split(), key=_foreign) if built_in else [],
        (
            first + second[len(second) // 2 :]
            for first, second in zip(words, [*words[1:], *words[:1]], strict=True)
        ),
        (word + stranger for word in words[:1] for stranger in STRANGE_LETTERS if word.isascii()),
        STRANGE_WORDS,
        (word[cut:] for word in words for cut in (1, 2, 3)),
    )


def _foreign(word: str) -> bool:
    """Examples come in the user's own script where the corpus has it."""
    return word.isascii() == (language() == "ko")
