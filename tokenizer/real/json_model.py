"""A model from a tokenizer.json. We trace it, and show the trace only if it ends in the library's ids."""

from dataclasses import replace
from functools import cached_property

from tokenizer.encoding.segmenting import Segmented, by_longest, by_merges, prefix_order
from tokenizer.real.explanation import Explanation, Role
from tokenizer.real.library import Json, Library, Word, failing_as, uses
from tokenizer.real.model import RealModel
from tokenizer.real.notation import Notation
from tokenizer.text.tokens import UNKNOWN, Token, show_bytes

TRACED = ("bpe", "wordpiece")


class JsonModel(RealModel):
    def __init__(self, file: Json, notes: tuple[str, ...] = ()) -> None:
        model = file["model"]
        self._library = Library(file)
        self.kind, self.size, self.notes = self._library.kind, self._library.size, notes
        self._notation = _notation(file)
        self._word_limit = model["max_input_chars_per_word"] if self.kind == "wordpiece" else None
        self._decodes_bytes = uses(file.get("decoder"), "ByteLevel")
        self._normalises_to_bytes = uses(file.get("normalizer"), "ByteLevel")

        vocabulary = _vocabulary(model)
        tokens = {text: self._notation.token(text) for text in vocabulary}
        # `<0x41>` and `A` are the same token to us. The model uses `A`, so the shorter spelling wins.
        self._ids = {tokens[text]: vocabulary[text] for text in sorted(vocabulary, key=len, reverse=True)}
        self.rules = [(tokens[left], tokens[right]) for left, right in _merges(model) if self.kind == "bpe"]
        self._ranks = {rule: rank for rank, rule in enumerate(self.rules, 1)}  # a repeat keeps its last rank

    def _explain(self, text: str) -> Explanation:
        with failing_as("real_cannot_encode"):
            normalized, words = self._library.split(text)
            ids = self._library.ids(text)
            decoded = self._library.decode(ids)
        piece_of = {number: self._piece(number) for number in set(ids)}
        pieces = [piece_of[number] for number in ids]
        if self._notation.byte_level and (not self._decodes_bytes or "\ufffd" in decoded):
            decoded = show_bytes(b"".join(piece.data for piece in pieces))
        result = Explanation(
            normalized=self._notation.readable(normalized) if self._normalises_to_bytes else normalized,
            pieces=pieces,
            ids=ids,
            decoded=decoded,
            special_before=list(self._library.special_before),
            special_after=list(self._library.special_after),
        )
        return self._traced(result, words) if self.kind in TRACED else replace(result, untraced="model_type")

    def _traced(self, result: Explanation, words: list[Word]) -> Explanation:
        cut = {word: self._segment(word) for word in set(words)}
        ids = [
            self.id_of(token) if word.added_id is None else word.added_id
            for word in words
            for token in cut[word].tokens
        ]
        if ids != result.ids:
            return replace(result, untraced="differs")
        return replace(
            result,
            words=[cut[word] for word in words],
            roles=[self._role(word) for word in words],
            pieces=[token for word in words for token in cut[word].tokens],
            dropped=self._dropped(words),
        )

    def _role(self, word: Word) -> Role:
        if word.added_id is not None:
            return "added"
        return "too_long" if self._word_limit is not None and len(word.text) > self._word_limit else "word"

    def _segment(self, word: Word) -> Segmented:
        role = self._role(word)
        if role == "added":
            token = Token(word.text.encode())
            return Segmented(word.text, [token], [], [token], [])
        text, symbols = self._notation.readable(word.text), self._symbols(word.text)
        if role == "too_long":
            return Segmented(text, symbols, [], [UNKNOWN], [])
        if self.kind == "wordpiece":
            return by_longest(text, symbols, self._ordered, self.knows)
        if self._notation.unknown is None:
            symbols = list(filter(self.knows, symbols))
        return by_merges(text, symbols, self.rank_of, self.knows)

    def _symbols(self, word: str) -> list[Token]:
        spellings = self._notation.symbols(word)
        found = {text: self._with_fallback(self._notation.token(text)) for text in set(spellings)}
        return [symbol for text in spellings for symbol in found[text]]

    def _with_fallback(self, symbol: Token) -> list[Token]:
        if self.knows(symbol) or not self._notation.byte_fallback:
            return [symbol]
        in_bytes = [Token(bytes([byte])) for byte in symbol.data]
        return in_bytes if all(map(self.knows, in_bytes)) else [symbol]

    def _dropped(self, words: list[Word]) -> list[Token]:
        if self._notation.unknown is not None:
            return []
        texts = dict.fromkeys(word.text for word in words if word.added_id is None)
        symbols = dict.fromkeys(symbol for text in texts for symbol in self._symbols(text))
        return [symbol for symbol in symbols if not self.knows(symbol)]

    def _piece(self, number: int) -> Token:
        added = self._library.added.get(number)
        if added is None or added == self._notation.unknown:
            return self._notation.token(self._library.spelling(number))
        return Token(added.encode())

    @cached_property
    def _ordered(self) -> list[Token]:
        return sorted(self._ids, key=prefix_order)


def _notation(file: Json) -> Notation:
    model = file["model"]
    unknown_id = model.get("unk_id")
    return Notation(
        prefix=model.get("continuing_subword_prefix") or "",
        suffix=model.get("end_of_word_suffix") or "",
        unknown=model.get("unk_token") if unknown_id is None else model["vocab"][unknown_id][0],
        byte_level=uses([file.get("normalizer"), file.get("pre_tokenizer")], "ByteLevel"),
        byte_fallback=bool(model.get("byte_fallback")),
    )


def _vocabulary(model: Json) -> dict[str, int]:
    """A Unigram model lists its tokens with their scores, and the others map them to ids."""
    tokens = model["vocab"]
    return tokens if isinstance(tokens, dict) else {text: number for number, (text, _) in enumerate(tokens)}


def _merges(model: Json) -> list[list[str]]:
    """Older files join each pair with a space, and may have kept the header of merges.txt."""
    merges = model.get("merges") or []
    if merges and isinstance(merges[0], str):
        return [merge.split(" ") for merge in merges if not merge.startswith("#version")]
    return merges
