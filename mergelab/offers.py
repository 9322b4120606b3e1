"""What the user has brought but not yet trained on, and the tasks that read it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

import regex

from mergelab.state.state import Upload
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.protocols import Progress
from tokenizer.reading import datasets, encodings
from tokenizer.reading.documents import Document
from tokenizer.reading.gathering import gather
from tokenizer.settings import Settings

ROWS_SHOWN, LETTERS_SHOWN, MOST_COLUMNS = 5, 160, 60
#: The refusals that a choice of columns can answer.
ABOUT_COLUMNS = ("unclear_columns", "texts_or_counts", "no_text_column", "no_such_column", "column_pair")


@dataclass(frozen=True)
class Offer:
    files: list[Upload]
    #: Whether its one file is pasted text.
    is_pasted: bool = False
    read_as: str = "auto"
    encoding: str = "auto"
    columns: tuple[str, ...] = ()
    #: Whether it is a second text to test on, and no corpus.
    is_test: bool = False

    @property
    def data(self) -> str | bytes:
        """Of its first file."""
        return self.files[0].data.decode() if self.is_pasted else self.files[0].data

    def documents(self) -> list[Document]:
        if self.is_pasted:
            return [Document.of(self.data)]
        return [Document.of(file.data, self.encoding, file.name) for file in self.files]


@dataclass(frozen=True)
class Preview:
    #: With only its first rows, which may be cut short. Or else why it cannot be read.
    start: Corpus | InputError
    #: Of the whole.
    distinct: int = 0
    running: int = 0
    #: All of it, unless it is one file that the app can keep as it is.
    whole: Corpus | None = None
    #: To choose from: by name, each column's first cell, and the first words under each encoding.
    columns: dict[str, str] = field(default_factory=dict)
    encodings: dict[str, str] = field(default_factory=dict)


def preview(offer: Offer, progress: Progress) -> Preview:
    try:
        corpus = gather(offer.documents(), offer.read_as, offer.columns, sample=True, progress=progress)
        words = corpus.words(Settings())
    except InputError as error:
        named = error.facts.get("in_file")
        document = next((each for each in offer.documents() if each.name == named), offer.documents()[0])
        if error.code == "unsure_encoding":
            return Preview(error, encodings=_first_words(document))
        is_about_columns = bool(offer.columns) or error.code in ABOUT_COLUMNS
        return Preview(error, columns=_columns(document) if is_about_columns else {})
    first, origin = offer.documents()[0], corpus.origin
    columns = _columns(first) if (origin and origin.columns) else {}
    if (
        not origin
        and corpus.form == "counts"
        and (table := datasets.table_of(first))
        and len(table.columns) > 2
    ):
        columns = _columns(first)  # a list of two columns leaves nothing to choose
    is_kept = len(offer.files) == 1 and first.whole and not (origin and origin.sampled_from)
    return Preview(_start(corpus), len(words), sum(words.values()), None if is_kept else corpus, columns)


def _start(corpus: Corpus) -> Corpus:
    content = corpus.content
    if isinstance(content, str | tuple):
        rows = (
            (found[0] for found in regex.finditer(r"\S[^\r\n]*", content))
            if isinstance(content, str)
            else content
        )
        return replace(corpus, content=tuple(row[: LETTERS_SHOWN + 1] for row in islice(rows, ROWS_SHOWN)))
    return replace(
        corpus,
        content={word[: LETTERS_SHOWN + 1]: count for word, count in islice(content.items(), ROWS_SHOWN)},
    )


def _columns(document: Document) -> dict[str, str]:
    with suppress(InputError):
        if table := datasets.table_of(document) or datasets.table_of(document, insist=True):
            return {
                name: "".join(cells[:1])[:LETTERS_SHOWN]
                for name, cells in islice(table.columns.items(), MOST_COLUMNS)
            }
    return {}


def _first_words(document: Document) -> dict[str, str]:
    """From the word in which the encodings first differ."""
    found = {}
    for name, text in encodings.fitting(document.start(document.size)).items():
        odd = regex.search(r"[^\0-\x7f]", text)
        before = text[max(0, odd.start() - 12) : odd.start()] if odd else ""
        start = odd.start() - len(regex.split(r"\s", before)[-1]) if odd else 0
        found[name] = " ".join(text[start : start + 40].split())
    return found
