"""How each tokenizer looks in a chart. Its colour is the CSS variable of its name."""

from typing import NamedTuple


class Look(NamedTuple):
    #: Colour never carries meaning alone, so a line also has its dashes and its points their shape.
    dashes: tuple[int, ...]
    shape: str


LOOKS = {
    "word": Look((10, 3, 2, 3), "triangle-up"),
    "char": Look((1, 0), "cross"),
    "bpe": Look((1, 0), "circle"),
    "wordpiece": Look((7, 3), "square"),
    "likelihood": Look((2, 3), "diamond"),
    "unigram": Look((12, 3), "triangle-down"),
}
