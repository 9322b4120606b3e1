"""What a real model did with a text, stage by stage."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tokenizer.encoding.segmenting import Segmented
from tokenizer.text.tokens import Token

#: "added": the text spells an added token. "too_long": the word is past BERT's limit. Neither has steps.
Role: TypeAlias = Literal["word", "added", "too_long"]

#: "model_type": neither BPE nor WordPiece. "differs": our trace did not end in the library's tokens.
Untraced: TypeAlias = Literal["model_type", "differs"]


@dataclass(frozen=True, kw_only=True)
class Explanation:
    normalized: str
    pieces: list[Token]
    #: One for each piece. The special tokens that the model adds are not among them.
    ids: list[int]
    decoded: str
    #: How each word was cut, and what kind of word it is. Both are empty where there is no trace.
    words: list[Segmented] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    #: Symbols that the model skips in silence, because it has neither them nor an unknown token.
    dropped: list[Token] = field(default_factory=list)
    special_before: list[tuple[str, int]] = field(default_factory=list)
    special_after: list[tuple[str, int]] = field(default_factory=list)
    untraced: Untraced | None = None

    @property
    def tokens(self) -> list[str]:
        return [piece.text for piece in self.pieces]
