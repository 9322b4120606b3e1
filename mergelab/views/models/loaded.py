"""The tokenizers that the page shows: real models, and the user's own beside them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mergelab.i18n import t
from mergelab.identity import remembered
from mergelab.run import Run
from mergelab.views.chips import Chips
from tokenizer.encoding.model import Tokenizer
from tokenizer.real import Explanation, RealModel
from tokenizer.real.cost import count_by_script
from tokenizer.settings import Settings
from tokenizer.text.branches import MatchedWord, explain_split
from tokenizer.text.tokens import Token
from tokenizer.text.words import normalized

#: In the address, the names of what is not on the Hub, where no name has brackets.
UPLOAD, YOURS = "(file)", "(yours)"


class Shown(ABC):
    #: As in the address.
    name: str
    title: str
    identity: str
    model: RealModel | Tokenizer
    #: "bpe", "wordpiece" and so on, and how that cuts a word if we can trace it.
    kind: str
    method: str | None
    size: int
    chips: Chips
    rules: Sequence[tuple[Token, Token]]

    @abstractmethod
    def explain(self, text: str) -> Explanation: ...

    @abstractmethod
    def reasons(self, found: Explanation, text: str, words: range) -> list[MatchedWord]:
        """Why each of these words of the text is a word."""

    @abstractmethod
    def parents(self, token: Token) -> tuple[int, Token, Token] | None: ...


@dataclass(frozen=True)
class File:
    """A real model, with the bytes that a worker needs to open it again."""

    identity: str
    model: RealModel
    data: bytes = field(repr=False)


class Loaded(Shown):
    model: RealModel

    def __init__(self, name: str, title: str, file: File) -> None:
        self.name, self.title, self.file = name, title, file
        self.identity = file.identity
        self.model = model = file.model
        self.kind, self.method, self.size, self.rules = model.kind, model.method, model.size, model.rules
        self.chips = Chips(Settings(marker="none", unit="byte" if model.byte_level else "char"))

    def explain(self, text: str) -> Explanation:
        return self.model.explain(text)

    def reasons(self, found: Explanation, text: str, words: range) -> list[MatchedWord]:
        wider = slice(words.start, words.stop + 1)  # a branch may look at the next word
        cuts = self.model.splitter.explain([each.word for each in found.words[wider]], found.roles[wider])
        return cuts[: len(words)]

    def parents(self, token: Token) -> tuple[int, Token, Token] | None:
        return self.model.parents(token)


class Own(Shown):
    model: Tokenizer

    def __init__(self, run: Run) -> None:
        self.name, self.title, self.identity = YOURS, t("models.yours"), run.identity
        self.model, self.chips, self.kind = run.log.tokenizer(), run.chips, run.algorithm
        self.method, self.size = self.model.default_method, len(run.log.vocabulary_ids())
        self.rules = self.model.rules

    def explain(self, text: str) -> Explanation:
        done, settings = self.model.encode(text), self.model.settings
        return Explanation(
            normalized=normalized(text, settings),
            pieces=done.pieces,
            ids=done.ids,
            decoded=self.model.decode(done.ids),
            words=done.trace,
            roles=["added" if each.word in settings.special_tokens else "word" for each in done.trace],
            remarks=[()] * len(done.trace),
        )

    def reasons(self, found: Explanation, text: str, words: range) -> list[MatchedWord]:
        return explain_split(text, self.model.settings)[words.start : words.stop]

    def parents(self, token: Token) -> tuple[int, Token, Token] | None:
        return self._made.get(token)

    @cached_property
    def _made(self) -> dict[Token, tuple[int, Token, Token]]:
        ranked = reversed(list(enumerate(self.rules, 1)))
        return {left.join(right): (rank, left, right) for rank, (left, right) in ranked}


@remembered(32)
def scripts(each: Shown) -> dict[str, int]:
    """How many of its merges touch each script. Of a tokenizer that has none, how many of its tokens."""
    if isinstance(each.model, RealModel):
        return count_by_script(each.model.merged_tokens or each.model.tokens)
    return count_by_script(left.join(right) for left, right in each.rules)
