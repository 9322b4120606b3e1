"""A tokenizer made from the rules or the vocabulary of an exercise, with no corpus behind it."""

import re

from tokenizer.checking.rule_text import MOST_CHARACTERS, MOST_RULES, read_rules, unquoted
from tokenizer.encoding.model import Tokenizer
from tokenizer.encoding.segmenting import by_merges
from tokenizer.errors import InputError
from tokenizer.settings import Settings
from tokenizer.text.notation import readings
from tokenizer.text.tokens import CONTINUES, END, START, UNKNOWN, Token
from tokenizer.text.words import spell, split_words


def guess_marker(written: str, default: str) -> str:
    if END in written:
        return "end"
    if CONTINUES in written:
        return "continuation"
    return "start" if START in written or re.search(r"(?<![^\s,])_\w", written) else default


def from_rules(written: str, text: str, marker: str) -> Tokenizer:
    """Segments by `merges`. An exercise gives no alphabet, so every symbol of `text` is known.

    >>> from_rules("e s, es t, l o, lo w", "lowest", "end").encode("lowest").tokens
    ['low', 'est', '</w>']
    """
    settings = Settings(marker=marker)
    rules: dict[tuple[Token, Token], int] = {}
    for left, right in read_rules(written):
        token = readings(left, settings)[0]
        rule = (token, readings(right, settings)[0]) if right else _rule_that_makes(token, rules, marker)
        rules.setdefault(rule, len(rules) + 1)
    symbols = {symbol for word in split_words(text, settings) for symbol in spell(word, "char", marker)}
    tokens = [
        UNKNOWN,
        *sorted(symbols, key=lambda symbol: symbol.sort_key),
        *(left.join(right) for left, right in rules),
    ]
    return Tokenizer.build(settings, list(dict.fromkeys(tokens)), list(rules))


def from_vocabulary(written: str, marker: str) -> Tokenizer:
    """Segments by `longest`.

    >>> from_vocabulary("▁J et ▁makers ▁fe ud", "start").encode("Jet feud").tokens
    ['▁J', 'et', '▁fe', 'ud']
    """
    if len(written) > MOST_CHARACTERS:
        raise InputError("rules_too_long", most=MOST_RULES)
    listed = written.strip()
    listed = listed[1:-1] if listed[:1] + listed[-1:] in ("[]", "{}") and listed != UNKNOWN.text else listed
    entries = [
        unquoted(entry) for entry in re.findall(r"""'[^'\s]+'|"[^"\s]+"|[^\s,]+|(?<!\S),(?!\S)""", listed)
    ]
    if not entries:
        raise InputError("vocabulary_empty")
    settings = Settings(algorithm="wordpiece", marker=marker)
    tokens = [readings(entry, settings)[0] for entry in entries if entry != UNKNOWN.text]
    return Tokenizer.build(settings, list(dict.fromkeys([UNKNOWN, *tokens])), [])


def _rule_that_makes(token: Token, rules: dict[tuple[Token, Token], int], marker: str) -> tuple[Token, Token]:
    """For a merge given by its result: the two pieces that the earlier rules leave of it."""
    letters = token.data.decode(errors="replace")
    marked = marker == "continuation" or token.prefix or token.suffix
    symbols = spell(letters, "char", marker if marked else "none") if letters else [token]
    symbols[0] = symbols[0]._replace(prefix=token.prefix)
    pieces = by_merges(letters, symbols, lambda *rule: rules.get(rule), lambda _: True).tokens
    if len(pieces) != 2:
        raise InputError("rule_not_two", token=token.text)
    return pieces[0], pieces[1]
