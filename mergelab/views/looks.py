"""How each tokenizer looks in a chart."""

#: By CSS variable. Colour never carries meaning alone, so each also has its dashes.
DASHES = {
    "bpe": (1, 0),
    "likelihood": (2, 3),
    "word": (10, 3, 2, 3),
    "wordpiece": (7, 3),
    "unigram": (12, 3),
    "series-olive": (4, 2),
    "series-cyan": (1, 3, 6, 3),
    "ink": (5, 5),
}
