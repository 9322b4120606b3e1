"""One document: is it a data set, a list of words with counts, or running text?"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tokenizer import limits
from tokenizer.corpus import Corpus, Origin
from tokenizer.errors import InputError
from tokenizer.reading import choosing, datasets, lists, literals, records
from tokenizer.reading.choosing import Choice
from tokenizer.reading.documents import Document
from tokenizer.reading.encodings import BOM
from tokenizer.reading.filetypes import refuse_other_text
from tokenizer.reading.guessing import guess
from tokenizer.reading.tables import Table

READINGS = ("auto", "text", "counts")

# The form is told from this many characters, so long prose costs no more than short.
_HEAD = 32_000
_LONGEST_LINE = 10_000
_CODE = re.compile(r"""[\[{\s]++["']""")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}[mK]")
_ODD_SPACE = re.compile(r"(?<!\d)[\xa0\u2009\u202f]|[\xa0\u2009\u202f](?!\d{3})|[\u2002\u2003\u3000]")


@dataclass(frozen=True)
class Reading:
    """How a document is read. The texts of a data set, or of a file over the limit, are still in it."""

    corpus: Corpus
    document: Document
    table: Table | None = None
    choice: Choice | None = None

    @property
    def is_streamed(self) -> bool:
        return self.corpus.form == "text" and (self.table is not None or not self.document.whole)

    def texts(self, *, in_lines: bool = False) -> Iterator[str]:
        content = self.corpus.content
        if self.table and self.choice:
            return datasets.texts(self.table, self.choice)
        if isinstance(content, tuple):
            return iter(content)
        return _lines(self.document) if in_lines or self.is_streamed else iter([self.document.text])


def read(document: Document, read_as: str, columns: Sequence[str | int]) -> Reading:
    if table := records.parquet(document):
        return _from_table(document, table, read_as, columns, None)
    if not document.text or (document.whole and document.text.isspace()):
        raise InputError("empty_corpus")
    plain = Reading(Corpus(document.text if document.whole else "", document.encoding), document)
    if columns:
        if not (table := datasets.table_of(document, insist=True)):
            raise InputError("no_columns")
        return _from_table(document, table, read_as, columns, document.encoding)
    if read_as == "text":
        return plain
    refuse_other_text(_with_plain_ends(document.text.lstrip()[:_HEAD]))
    table = datasets.table_of(document)
    if table and ((read_as == "auto" and choosing.guessed(table)) or choosing.are_unnamed_records(table)):
        return _from_table(document, table, read_as, (), document.encoding)
    if listed := _read_list(document, insist=read_as == "counts"):
        return replace(plain, corpus=replace(listed, encoding=document.encoding))
    if table and (not table.is_delimited or (table.has_names and len(table.columns) > 1)):
        return _from_table(document, table, read_as, (), document.encoding)  # never as prose, with its keys
    return plain


def _from_table(
    document: Document, table: Table, read_as: str, columns: Sequence[str | int], encoding: str | None
) -> Reading:
    if not table.columns:
        next(table.rows(), None)  # it raises whatever is wrong with the first row
        raise InputError("empty_corpus")
    if columns:
        choice = choosing.chosen(table, columns, read_as)
    else:
        choice = (read_as != "counts" and choosing.guessed(table)) or choosing.words_and_counts(table)
    if choice.count:
        limits.check("corpus_bytes", document.size)  # counts cannot be sampled
    left_out = tuple(name for name in table.columns if name not in choice.columns)
    named = table.format not in ("SRT", "WebVTT")
    origin = Origin((table.format,) if table.format else (), choice.columns if named else (), left_out)
    content = datasets.counts(table, choice) if choice.count else ""
    return Reading(Corpus(content, encoding, table.skipped_lines, origin=origin), document, table, choice)


def _read_list(document: Document, *, insist: bool) -> Corpus | None:
    """The list in it, or None for running text. To `insist` is to rule running text out."""
    text = _with_plain_ends(document.text)
    head = text.lstrip()[:_HEAD]
    if document.whole and (
        corpus := literals.read_json(text) or literals.read_code(head, text, insist=insist)
    ):
        return corpus
    form = guess(_tidy(head), cut=len(text.lstrip()) > _HEAD)
    if not document.whole and (insist or form.is_list or _CODE.match(head)):  # a sample would miscount
        raise InputError("limit_corpus_bytes", found=document.size, limit=limits.limit("corpus_bytes"))
    return lists.read_list(_tidy(text), form, insist=insist) if insist or form.is_list else None


def _lines(document: Document) -> Iterator[str]:
    """A very long line is cut at spaces, so that a sample can take a part of it."""
    rest = ""
    for piece in document.lines(_LONGEST_LINE):
        end = piece.rfind(" ") if len(piece) == _LONGEST_LINE and " " in piece else len(piece)
        yield rest + piece[:end]
        rest = piece[end:]
    yield from [rest] if rest else []


def _with_plain_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _tidy(text: str) -> str:
    """Undo what web pages, terminals, macOS and joined files leave in a list."""
    text = text.rstrip("\x1a").replace("\n" + BOM, "\n")
    text = _COLOUR_CODE.sub("", text)
    return text if text.isascii() else _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text))
