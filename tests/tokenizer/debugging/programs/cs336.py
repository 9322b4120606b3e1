from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import regex

WORDS = r"""'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"""


def around(text, special):
    longest_first = sorted(special, key=len, reverse=True)
    return regex.split("(" + "|".join(map(regex.escape, longest_first)) + ")", text) if special else [text]


def merge(word, pair):
    merged = []
    for token in word:
        if merged and (merged[-1], token) == pair:
            merged[-1] += token
        else:
            merged.append(token)
    return merged


def train_bpe(input_path, vocab_size, special_tokens):
    counts = Counter()
    for part in around(Path(input_path).read_text("utf-8"), special_tokens)[::2]:
        counts.update(regex.findall(WORDS, part))
    words = {word: [bytes([byte]) for byte in word.encode()] for word in counts}
    pairs, holders = Counter(), defaultdict(set)

    def count(word, sign):
        for pair in pairwise(words[word]):
            pairs[pair] += sign * counts[word]
            holders[pair].add(word)

    for word in words:
        count(word, 1)
    vocab = [token.encode() for token in special_tokens] + [bytes([byte]) for byte in range(256)]
    merges = []
    while len(vocab) < vocab_size:
        best = max(pairs, key=lambda pair: (pairs[pair], pair))
        merges.append(best)
        vocab.append(best[0] + best[1])
        for word in list(holders[best]):
            count(word, -1)
            words[word] = merge(words[word], best)
            count(word, 1)
    return dict(enumerate(vocab)), merges


class Tokenizer:
    def __init__(self, vocab, merges, special_tokens=None):
        self.vocab = vocab
        self.ids = {token: number for number, token in vocab.items()}
        self.ranks = {pair: rank for rank, pair in enumerate(merges)}
        self.special = special_tokens or []

    def encode(self, text):
        ids = []
        for at, part in enumerate(around(text, self.special)):
            if at % 2:
                ids.append(self.ids[part.encode()])
                continue
            for word in regex.findall(WORDS, part):
                tokens = [bytes([byte]) for byte in word.encode()]
                while known := [pair for pair in pairwise(tokens) if pair in self.ranks]:
                    tokens = merge(tokens, min(known, key=self.ranks.get))
                ids.extend(self.ids[token] for token in tokens)
        return ids

    def encode_iterable(self, lines):
        for line in lines:
            yield from self.encode(line)

    def decode(self, ids):
        return b"".join(self.vocab[number] for number in ids).decode(errors="replace")
