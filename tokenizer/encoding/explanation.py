"""What a tokenizer did with a text, stage by stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from tokenizer.encoding.segmenting import Segmented, unknown_positions
from tokenizer.text.tokens import UNKNOWN, Token

#: Only a "word" has steps. "added": the text spells an added token. "too_long": past BERT's limit.
#: "whole": found in the vocabulary, though no rules lead to it. "differs": our trace did not end in the
#: library's tokens, so the word has those and no trace.
Role: TypeAlias = Literal["word", "added", "too_long", "whole", "differs"]

#: What the model did to a word besides its steps, by the names of these options in a tokenizer.json.
Remark: TypeAlias = Literal["ignore_merges", "byte_fallback", "fuse_unk"]

#: "model_type": not BPE, WordPiece or Unigram. "differs": some word has that role.
Untraced: TypeAlias = Literal["model_type", "differs"]


class ExplainedWord(NamedTuple):
    """One word of an explanation."""

    word: Segmented
    ids: list[int]
    role: Role = "word"
    remarks: tuple[Remark, ...] = ()
    dropped: tuple[Token, ...] = ()

    @classmethod
    def added(cls, text: str, number: int) -> "ExplainedWord":
        token = Token(text.encode())
        return cls(Segmented(text, [token], [], [token], []), [number], "added")

    def checked(self, ids: list[int], token_of: Callable[[int], Token]) -> "ExplainedWord":
        """Itself if it ends in the library's ids, and otherwise the library's tokens without a trace."""
        if ids == self.ids:
            return self
        return ExplainedWord(
            Segmented(self.word.word, self.word.symbols, [], list(map(token_of, ids)), []), ids, "differs"
        )


@dataclass(frozen=True, kw_only=True)
class Explanation:
    normalized: str
    pieces: list[Token]
    #: One for each piece. The special tokens that the model adds are not among them.
    ids: list[int]
    decoded: str
    #: For each word: how it was cut, what kind of word it is, and what else the model did to it.
    words: list[Segmented] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    remarks: list[tuple[Remark, ...]] = field(default_factory=list)
    #: Symbols that the model skips in silence, because it has neither them nor an unknown token.
    dropped: list[Token] = field(default_factory=list)
    special_before: list[tuple[str, int]] = field(default_factory=list)
    special_after: list[tuple[str, int]] = field(default_factory=list)
    untraced: Untraced | None = None

    @classmethod
    def of(cls, cuts: Sequence[ExplainedWord], **stages: Any) -> "Explanation":
        return cls(
            pieces=[token for cut in cuts for token in cut.word.tokens],
            ids=[number for cut in cuts for number in cut.ids],
            words=[cut.word for cut in cuts],
            roles=[cut.role for cut in cuts],
            remarks=[cut.remarks for cut in cuts],
            dropped=list(dict.fromkeys(symbol for cut in cuts for symbol in cut.dropped)),
            untraced="differs" if any(cut.role == "differs" for cut in cuts) else None,
            **stages,
        )

    @property
    def tokens(self) -> list[str]:
        return [piece.text for piece in self.pieces]

    @property
    def unknown(self) -> int:
        if not self.words:
            return self.pieces.count(UNKNOWN)
        return sum(len(unknown_positions(word)) for word in self.words)
