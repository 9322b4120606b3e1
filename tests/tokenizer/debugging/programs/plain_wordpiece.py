from collections import Counter
from fractions import Fraction


def spell(word):
    return [word[0]] + ["##" + letter for letter in word[1:]]


def train(counts, merges):
    words = {word: spell(word) for word in counts}
    rules = []
    while len(rules) < merges:
        pairs, singles = Counter(), Counter()
        for word, tokens in words.items():
            for at, token in enumerate(tokens):
                singles[token] += counts[word]
                if at > 0:
                    pairs[tokens[at - 1], token] += counts[word]
        if not pairs:
            break
        scores = {(a, b): Fraction(n, singles[a] * singles[b]) for (a, b), n in pairs.items()}
        left, right = max(sorted(scores), key=scores.get)
        rules.append([left, right])
        for tokens in words.values():
            at = 0
            while at < len(tokens) - 1:
                if tokens[at] == left and tokens[at + 1] == right:
                    tokens[at : at + 2] = [left + right[2:]]
                at += 1
    return rules


def encode(text, rules):
    made = {left + right[2:] for left, right in rules}
    tokens = []
    for word in text.split():
        start = 0
        while start < len(word):
            prefix = "##" if start else ""
            end = len(word)
            while end > start + 1 and prefix + word[start:end] not in made:
                end -= 1
            tokens.append(prefix + word[start:end])
            start = end
    return tokens


def decode(tokens):
    return " ".join(tokens).replace(" ##", "")
