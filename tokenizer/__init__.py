"""MergeLab's engine: train a subword tokenizer and keep a log of every merge.

>>> log = train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, merges=10)
>>> first = log.events[0]
>>> first.left, first.right, first.count
('e', 's', 9)
>>> log.tokenizer().encode("lowest").tokens
['low', 'est</w>']

To read the code, start at `textbook.py`.
"""

from tokenizer.checking.checker import check
from tokenizer.corpus import Corpus
from tokenizer.debugging.debugger import debug
from tokenizer.encoding.model import Tokenizer
from tokenizer.errors import InputError
from tokenizer.measuring.comparing import measure
from tokenizer.merging.log import MergeLog
from tokenizer.settings import Settings
from tokenizer.training import train
from tokenizer.unigram.log import PruningLog
from tokenizer.unigram.model import UnigramTokenizer

__all__ = [
    "Corpus",
    "InputError",
    "MergeLog",
    "PruningLog",
    "Settings",
    "Tokenizer",
    "UnigramTokenizer",
    "check",
    "debug",
    "measure",
    "train",
]
