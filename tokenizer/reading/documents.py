"""One file or pasted text. It can be read several times over, and only its start is ever held."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import BinaryIO

from tokenizer import limits
from tokenizer.reading.encodings import BOM, damaged, decode


@dataclass(frozen=True)
class Document:
    name: str
    size: int
    open: Callable[[], BinaryIO]
    #: As the user chose it. Pasted text has none.
    chosen_encoding: str | None = "auto"
    pasted: str | None = field(default=None, repr=False)

    @classmethod
    def of(cls, data: str | bytes | Path, encoding: str = "auto", name: str = "") -> "Document":
        if isinstance(data, Path):
            return cls(str(data), data.stat().st_size, lambda: data.open("rb"), encoding)
        if isinstance(data, bytes):
            return cls(name, len(data), partial(io.BytesIO, data), encoding)
        return cls(name, len(data.encode(errors="surrogatepass")), io.BytesIO, None, data.removeprefix(BOM))

    @property
    def whole(self) -> bool:
        """Whether `text` is all of it."""
        return self.size <= limits.limit("corpus_bytes")

    def start(self, size: int) -> bytes:
        with self.open() as file:
            return file.read(min(size, self.size))

    @property
    def text(self) -> str:
        return self._decoded[0]

    @property
    def encoding(self) -> str | None:
        return self._decoded[1]

    @cached_property
    def _decoded(self) -> tuple[str, str | None]:
        if self.pasted is not None:
            return self.pasted, None
        data = self.start(limits.limit("corpus_bytes"))
        return decode(data, self.chosen_encoding or "auto", cut=not self.whole)

    def stream(self) -> io.TextIOWrapper | io.StringIO:
        """All of the text, with its line ends as they are."""
        if self.pasted is not None:
            return io.StringIO(self.pasted, newline="")
        codec = "utf-8-sig" if self.encoding == "UTF-8" else self.encoding
        return io.TextIOWrapper(self.open(), codec, newline="")

    def lines(self, longest: int = -1) -> Iterator[str]:
        """A longer line comes in pieces."""
        number = 0
        with self.stream() as stream:
            try:
                while line := stream.readline(longest):
                    number += line.endswith("\n")
                    yield line.removeprefix(BOM)  # joined files have several
            except UnicodeDecodeError as error:
                raise damaged(error, self.encoding or "", number) from None
