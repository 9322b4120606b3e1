"""A model from the codes of subword-nmt or fastBPE: rules, with no vocabulary and no normaliser."""

import re
from itertools import pairwise

from tokenizer.encoding.segmenting import Firing, Segmented, by_merges
from tokenizer.real.explanation import Explanation, Role
from tokenizer.real.model import RealModel
from tokenizer.real.notation import Notation
from tokenizer.settings import Settings
from tokenizer.text.tokens import END, UNKNOWN, Token
from tokenizer.text.words import join_words, spell

_WORD = re.compile("[^ \r\n]+")
_NOTATION = Notation(suffix=END)


class CodesModel(RealModel):
    kind = "bpe"

    def __init__(self, pairs: list[tuple[str, str]], marker: str) -> None:
        self._marker = marker
        self.notes = (f"codes_{marker}", "ids_by_rules")
        tokens = {text: _NOTATION.token(text) for pair in pairs for text in pair}
        self.rules = [(tokens[left], tokens[right]) for left, right in pairs]
        # A repeat keeps its first rank.
        self._ranks = {rule: rank for rank, rule in reversed(list(enumerate(self.rules, 1)))}
        made = dict.fromkeys(left.join(right) for left, right in self.rules)
        alphabet = sorted(set(tokens.values()) - made.keys(), key=lambda symbol: symbol.sort_key)
        self._ids = {token: number for number, token in enumerate([UNKNOWN, *alphabet, *made])}
        self.size = len(alphabet) + len(made)

    def _explain(self, text: str) -> Explanation:
        texts = _WORD.findall(text)
        cut = {word: self._segment(word) for word in set(texts)}
        right = {word: self._as_subword_nmt(cut[word]) for word in cut}
        traced = all(cut[word].tokens == right[word] for word in cut)
        pieces = [token for word in texts for token in right[word]]
        words = [cut[word] for word in texts if traced]
        roles: list[Role] = ["word"] * len(words)
        return Explanation(
            normalized=text,
            pieces=pieces,
            ids=[self._ids.get(piece, 0) for piece in pieces],
            decoded=join_words(pieces, Settings(marker=self._marker)),
            words=words,
            roles=roles,
            untraced=None if traced else "differs",
        )

    def _segment(self, word: str) -> Segmented:
        # With no vocabulary nothing is unknown: a character that no rule mentions stays as it is.
        return by_merges(word, spell(word, "char", self._marker), self.rank_of, lambda _: True)

    def _as_subword_nmt(self, word: Segmented) -> list[Token]:
        """subword-nmt applies a rule everywhere before it looks again, which matters only out of order."""
        ranks = [step.rank for step in word.steps if isinstance(step, Firing)]
        if ranks == sorted(ranks):
            return word.tokens
        tokens = word.symbols
        while fitting := [self._ranks[pair] for pair in pairwise(tokens) if pair in self._ranks]:
            tokens = _merged(tokens, *self.rules[min(fitting) - 1])
        return tokens


def _merged(tokens: list[Token], left: Token, right: Token) -> list[Token]:
    merged: list[Token] = []
    for token in tokens:
        if token == right and merged and merged[-1] == left:
            merged[-1] = left.join(right)
        else:
            merged.append(token)
    return merged
