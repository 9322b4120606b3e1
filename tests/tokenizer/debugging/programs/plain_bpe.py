from collections import Counter


def merge(word, pair):
    merged = []
    at = 0
    while at < len(word):
        if at + 1 < len(word) and word[at] == pair[0] and word[at + 1] == pair[1]:
            merged.append(word[at] + word[at + 1])
            at += 2
        else:
            merged.append(word[at])
            at += 1
    return merged


def train(text, merges):
    counts = Counter(text.split())
    words = {word: [*word, "</w>"] for word in counts}
    rules = []
    for _ in range(merges):
        pairs = Counter()
        for word, tokens in words.items():
            for at in range(len(tokens) - 1):
                pairs[tokens[at], tokens[at + 1]] += counts[word]
        best = max(pairs, key=pairs.get)
        rules.append(best)
        for word in words:
            words[word] = merge(words[word], best)
    return rules


def encode(text, rules):
    tokens = []
    for word in text.split():
        parts = [*word, "</w>"]
        for rule in rules:
            parts = merge(parts, rule)
        tokens.extend(parts)
    return tokens


def decode(tokens):
    return "".join(tokens).replace("</w>", " ")
