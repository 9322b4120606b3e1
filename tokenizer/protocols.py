"""What a log and a model offer, whichever family of algorithm made them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeAlias

from tokenizer.encoding.model import Encoding
from tokenizer.encoding.segmenting import Segmented
from tokenizer.settings import Settings
from tokenizer.text.symbols import Ints
from tokenizer.text.tokens import Token

#: Called with the steps made so far and the most that may be made. Unigram counts per cent.
Progress: TypeAlias = Callable[[int, int], None]


class Model(Protocol):
    """A tokenizer that is ready to use."""

    @property
    def settings(self) -> Settings: ...

    def knows(self, token: Token) -> bool: ...

    def id_of(self, token: Token) -> int: ...

    def segment(self, word: str, method: str | None = None) -> Segmented: ...

    def encode(self, text: str, method: str | None = None) -> Encoding: ...

    def decode(self, ids: Iterable[int]) -> str: ...


class Log(Protocol):
    """A finished training. Step `k` is the state after `k` steps, and no step means the last."""

    settings: Settings
    #: The corpus's distinct words, and the count of each.
    words: list[str]
    counts: Ints
    #: Whom to thank for the corpus, if anyone.
    credit: str | None

    @property
    def steps(self) -> int: ...

    @property
    def alphabet(self) -> list[str]: ...

    @property
    def lengths(self) -> Sequence[int]:
        """The corpus's length in tokens at each step."""

    def vocabulary(self, step: int | None = None) -> list[str]: ...

    def tokenizer(self, step: int | None = None) -> Model: ...
