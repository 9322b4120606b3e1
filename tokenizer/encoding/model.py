"""A tokenizer: a vocabulary and ranked rules, ready to encode and decode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tokenizer import limits
from tokenizer.encoding.explanation import Explanation
from tokenizer.encoding.segmenting import Segmented, by_longest, by_merges, prefix_order, unknown_positions
from tokenizer.errors import InputError
from tokenizer.settings import Settings, check_choice
from tokenizer.text.branches import MatchedWord, explain_split
from tokenizer.text.tokens import UNKNOWN, Token
from tokenizer.text.words import join_words, normalized, spell, split_words

METHODS = ("merges", "longest")


@dataclass(frozen=True)
class Encoding:
    tokens: list[str]
    ids: list[int]
    #: How each word of the text was cut, in order.
    trace: list[Segmented] = field(repr=False)

    @property
    def pieces(self) -> list[Token]:
        return [token for word in self.trace for token in word.tokens]

    @property
    def unknown(self) -> int:
        return sum(len(unknown_positions(word)) for word in self.trace)

    def _repr_html_(self) -> str:
        from mergelab.portable import notebook

        return notebook.encoding_html(self)


def special_word(word: str) -> Segmented:
    """A special token is all marker and no text, so no rule applies to it and no other token equals it."""
    token = Token(b"", word)
    return Segmented(word, [token], [], [token], [])


def encode_words(
    text: str, settings: Settings, segment: Callable[[str], Segmented], id_of: Callable[[Token], int]
) -> Encoding:
    """Split the text into words, and segment each distinct word once."""
    limits.check("text_chars", len(text))
    words = split_words(text, settings)
    segmented = {word: segment(word) for word in dict.fromkeys(words)}
    trace = [segmented[word] for word in words]
    pieces = [token for word in trace for token in word.tokens]
    texts = {token: token.text for token in set(pieces)}
    ids = {token: id_of(token) for token in texts}
    return Encoding([texts[token] for token in pieces], [ids[token] for token in pieces], trace)


def checked_token(number: int, token: Token | None) -> Token:
    if token is None:
        raise InputError("bad_id", id=number)
    return token


class TrainedModel(ABC):
    """A tokenizer made here. Given a way to cut one word, this is all that `protocols.Model` asks for."""

    settings: Settings

    @abstractmethod
    def segment(self, word: str) -> Segmented: ...

    @abstractmethod
    def id_of(self, token: Token) -> int: ...

    @abstractmethod
    def _token_of(self, number: int) -> Token | None: ...

    def tokens_of(self, ids: Iterable[int]) -> list[Token]:
        return [checked_token(number, self._token_of(number) if number >= 0 else None) for number in ids]

    def decode(self, ids: Iterable[int]) -> str:
        return self.join(self.tokens_of(ids))

    def join(self, tokens: Sequence[Token]) -> str:
        """The text that the tokens' ids give back."""
        return join_words(tokens, self.settings)

    def explain(self, text: str) -> Explanation:
        done = encode_words(text, self.settings, self.segment, self.id_of)
        return Explanation(
            normalized=normalized(text, self.settings),
            pieces=done.pieces,
            ids=done.ids,
            decoded=self.join(done.pieces),
            words=done.trace,
            roles=["added" if each.word in self.settings.special_tokens else "word" for each in done.trace],
            remarks=[()] * len(done.trace),
        )

    def retrace(self, word: Segmented) -> Segmented:
        return self.segment(word.word)

    def explain_split(self, text: str, found: Explanation, words: range) -> list[MatchedWord]:
        return explain_split(text, self.settings)[words.start : words.stop]

    @property
    def known_rules(self) -> Sequence[tuple[Token, Token]]:
        return ()

    @property
    def merged_tokens(self) -> list[Token]:
        return [left.join(right) for left, right in self.known_rules]

    def parents(self, token: Token) -> tuple[int, Token, Token] | None:
        return None


@dataclass(frozen=True, eq=False, repr=False)
class Tokenizer(TrainedModel):
    """Tokenizers at different steps share one set of tables, and differ in how much of them they know."""

    settings: Settings
    #: Tokens by id, and rules in order. Only the first `size` and `rule_count` of them are known.
    tokens: Sequence[Token]
    rules: Sequence[tuple[Token, Token]]
    size: int
    rule_count: int
    _ids: Mapping[Token, int]
    _ranks: Mapping[tuple[Token, Token], int]
    _ordered: Sequence[Token]

    @classmethod
    def build(
        cls, settings: Settings, tokens: Sequence[Token], rules: Sequence[tuple[Token, Token]]
    ) -> "Tokenizer":
        """From tokens in order of id and rules in order of rank. A repeated rule keeps its first rank."""
        ids = {token: number for number, token in enumerate(tokens)}
        ranks = {rule: rank for rank, rule in reversed(list(enumerate(rules, 1)))}
        return cls(
            settings, tokens, rules, len(tokens), len(rules), ids, ranks, sorted(ids, key=prefix_order)
        )

    def __repr__(self) -> str:
        size = self.size - (self.tokens[0] == UNKNOWN)
        return f"<Tokenizer {self.settings.algorithm}: {size:,} tokens, {self.rule_count:,} rules>"

    def without_last(self, merges: int) -> "Tokenizer":
        return replace(self, size=self.size - merges, rule_count=self.rule_count - merges)

    @property
    def default_method(self) -> str:
        return self.settings.traits.method

    @property
    def method(self) -> str:
        return self.default_method

    @property
    def known_tokens(self) -> Sequence[Token]:
        return self.tokens[: self.size]

    @property
    def known_rules(self) -> Sequence[tuple[Token, Token]]:
        return self.rules[: self.rule_count]

    def parents(self, token: Token) -> tuple[int, Token, Token] | None:
        """The rule that made the token: its rank, left and right. Each rule's token has the next id."""
        rank = self.id_of(token) + 1 - (self.size - self.rule_count) if self.knows(token) else 0
        return (rank, *self.rules[rank - 1]) if rank > 0 else None

    def knows(self, token: Token) -> bool:
        return self._ids.get(token, self.size) < self.size

    def id_of(self, token: Token) -> int:
        number = self._ids.get(token)
        return self.size + self.settings.added_tokens.index(token) if number is None else number

    def rank_of(self, left: Token, right: Token) -> int | None:
        rank = self._ranks.get((left, right))
        return rank if rank is not None and rank <= self.rule_count else None

    def segment(self, word: str, method: str | None = None) -> Segmented:
        """Cut one word, which is already normalised."""
        if word in self.settings.special_tokens:
            return special_word(word)
        symbols = spell(word, self.settings.unit, self.settings.word_marker)
        return self.segment_symbols(word, symbols, method)

    def segment_symbols(self, word: str, symbols: list[Token], method: str | None = None) -> Segmented:
        if (method or self.default_method) == "merges":
            return by_merges(word, symbols, self.rank_of, self.knows)
        return by_longest(word, symbols, self._ordered, self.knows)

    def encode(self, text: str, method: str | None = None) -> Encoding:
        check_choice("method", method or self.default_method, METHODS)
        return encode_words(text, self.settings, lambda word: self.segment(word, method), self.id_of)

    def _token_of(self, number: int) -> Token | None:
        if number < self.size:
            return self.tokens[number]
        return dict(enumerate(self.settings.added_tokens, self.size)).get(number)
