"""One corpus from one or many documents, and an even sample of those that are too large for one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from tokenizer import limits
from tokenizer.corpus import Corpus, Origin, spread_evenly
from tokenizer.errors import InputError
from tokenizer.protocols import Progress
from tokenizer.reading.documents import Document
from tokenizer.reading.reader import READINGS, Reading, read
from tokenizer.settings import check_choice

T = TypeVar("T")

#: A sample aims a little below the limit, so that it does not fill up before the last rows.
_AIM = 0.99


def read_corpus(
    data: str | bytes,
    read_as: str = "auto",
    encoding: str = "auto",
    columns: Sequence[str | int] = (),
    sample: bool = False,
) -> Corpus:
    """The corpus in a text or in a file's bytes. `encoding` is one of `ENCODINGS`, and concerns only bytes.

    >>> read_corpus("low: 5, lower: 2").content
    {'low': 5, 'lower': 2}
    >>> read_corpus("Room 101 opens at 9").form
    'text'
    >>> read_corpus("id,review,stars\\n1,A good film,5\\n2,Far too long,2").content
    ('A good film', 'Far too long')
    """
    return gather([Document.of(data, encoding)], read_as, columns, sample)


def gather(
    documents: Sequence[Document],
    read_as: str = "auto",
    columns: Sequence[str | int] = (),
    sample: bool = False,
    progress: Progress = lambda *_: None,
) -> Corpus:
    """With `sample`, text over the limit is read twice: for its size, and to take a share of it."""
    check_choice("read_as", read_as, READINGS)
    check_size(size := sum(each.size for each in documents))
    columns = [columns] if isinstance(columns, str | int) else columns
    found = _Gathered(size, sample, progress)
    found.read(documents, read_as, columns)
    if found.bytes > limits.limit("corpus_bytes"):
        found = _Gathered(size, sample, progress, _AIM * limits.limit("corpus_bytes") / found.bytes)
        found.read(documents, read_as, columns)
    return found.corpus()


def check_size(size: int) -> None:
    if size > limits.limit("corpus_bytes"):
        limits.check("dataset_bytes", size)


@dataclass
class _Gathered:
    #: Of all the files.
    size: int
    may_sample: bool
    progress: Progress
    #: The share of the texts to take.
    share: float = 1.0
    #: How each document was read, without its texts.
    readings: list[Corpus] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    #: The size of the texts that were wanted, how many texts there were, and how many rows had none.
    bytes: int = 0
    seen: int = 0
    empty: int = 0
    #: A lone list or plain text, which is a corpus as it stands.
    lone: Corpus | None = None

    def read(self, documents: Sequence[Document], read_as: str, columns: Sequence[str | int]) -> None:
        for document in documents:
            with _naming(document, among_others=len(documents) > 1):
                reading = read(replace(document), read_as, columns)  # a copy, so that its text is let go
                if len(documents) == 1 and not reading.is_streamed:
                    self.lone = reading.corpus
                else:
                    self._add(reading)

    def _add(self, reading: Reading) -> None:
        if self.readings and reading.corpus.form != self.readings[0].form:
            raise InputError("mixed_forms")
        self.readings.append(replace(reading.corpus, content=type(reading.corpus.content)()))
        if isinstance(reading.corpus.content, Mapping):
            limits.check("corpus_bytes", self.size)
            self.counts.update(reading.corpus.content)
            return
        most = limits.limit("corpus_bytes")
        if not (reading.table or reading.document.whole or self.may_sample):
            raise InputError("limit_corpus_bytes", found=self.size, limit=most)
        for text in reading.texts(in_lines=self.share < 1):
            self.empty += not text
            self.seen += bool(text)
            if text and spread_evenly(self.seen, self.share):
                self._take(text, most)

    def _take(self, text: str, most: int) -> None:
        size = len(text.encode(errors="surrogatepass"))
        if self.share < 1 and self.bytes + size > most:
            return
        self.bytes += size
        if self.bytes <= most:
            self.texts.append(text)
        elif not self.may_sample:
            raise InputError("limit_corpus_bytes", found=max(self.size, self.bytes), limit=most)
        if not self.seen % 1000:
            done = min(self.bytes / self.size, 1) if self.share == 1 else 1 + self.bytes / most
            self.progress(int(50 * done), 100)

    def corpus(self) -> Corpus:
        if self.lone:
            return self.lone
        if not (self.texts or self.counts):
            raise InputError("empty_corpus")
        origins = [each.origin or Origin() for each in self.readings]
        origin = Origin(
            formats=_distinct([each.formats for each in origins]),
            columns=_distinct([each.columns for each in origins]),
            left_out=_distinct([each.left_out for each in origins]),
            files=len(origins),
            texts=len(self.texts),
            empty=self.empty,
            sampled_from=self.seen if self.share < 1 else None,
        )
        encodings = _distinct([(each.encoding,) for each in self.readings if each.encoding])
        skipped = self.readings[0].skipped_lines if len(origins) == 1 else ()
        content = dict(self.counts) or tuple(self.texts)
        return Corpus(content, ", ".join(encodings) or None, skipped, origin=origin)


@contextmanager
def _naming(document: Document, *, among_others: bool) -> Iterator[None]:
    """Among several files, an error names its own, and an empty one is no error."""
    try:
        yield
    except OSError as error:
        raise InputError("unreadable_file", name=document.name, reason=error.strerror) from None
    except InputError as error:
        if not among_others or error.code.startswith("limit_"):
            raise
        if error.code != "empty_corpus":
            raise InputError(error.code, **error.facts, in_file=document.name) from None


def _distinct(groups: Sequence[tuple[T, ...]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))
