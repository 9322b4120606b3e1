from collections import Counter
from itertools import pairwise


def replaced(ids, pair, new):
    result = []
    rest = list(reversed(ids))
    while rest:
        first = rest.pop()
        if rest and (first, rest[-1]) == pair:
            rest.pop()
            first = new
        result.append(first)
    return result


class BasicTokenizer:
    def __init__(self):
        self.merges = {}
        self.vocab = {byte: bytes([byte]) for byte in range(256)}

    def train(self, text, vocab_size):
        ids = list(text.encode())
        for new in range(256, vocab_size):
            counts = Counter(pairwise(ids))
            pair = max(counts, key=counts.get)
            ids = replaced(ids, pair, new)
            self.merges[pair] = new
            self.vocab[new] = self.vocab[pair[0]] + self.vocab[pair[1]]

    def encode(self, text):
        ids = list(text.encode())
        for pair, new in self.merges.items():
            ids = replaced(ids, pair, new)
        return ids

    def decode(self, ids):
        return b"".join(self.vocab[number] for number in ids).decode(errors="replace")
