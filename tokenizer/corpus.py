"""What a tokenizer is trained on: running text, or words with counts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral

from tokenizer import limits
from tokenizer.errors import InputError
from tokenizer.settings import Settings
from tokenizer.text.words import split_words, utf8


@dataclass(frozen=True)
class Corpus:
    content: str | Mapping[str, int]
    #: The encoding of the file that it was read from, if there was one.
    encoding: str | None = None
    #: The lines that the reader took for a title, a header or a comment, numbered from 1.
    skipped_lines: tuple[int, ...] = ()
    #: The `split` and `lowercase` that its words have already been through, as in a saved run.
    prepared: tuple[str, bool] | None = None

    @property
    def form(self) -> str:
        return "text" if isinstance(self.content, str) else "counts"

    def words(self, settings: Settings) -> dict[str, int]:
        """Each distinct word with its count, in order of first appearance.

        >>> Corpus("to be or not to be").words(Settings())
        {'to': 2, 'be': 2, 'or': 1, 'not': 1}
        """
        counts: Counter[str] = Counter()
        if isinstance(self.content, str):
            limits.check("corpus_bytes", len(utf8(self.content)) if self.encoding is None else 0)
            counts.update(split_words(self.content, settings) if self.content.strip() else [])
        else:
            ready = self.prepared == (settings.split, settings.lowercase)
            for entry, count in self.content.items():
                if isinstance(count, bool) or not isinstance(count, Integral) or count < 1:
                    raise InputError("bad_word_count", word=entry, value=str(count))
                for word in [entry] if ready else split_words(entry, settings):
                    counts[word] += int(count)
        if not counts:
            raise InputError("empty_corpus")
        return dict(counts)
