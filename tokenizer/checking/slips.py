"""Slips that only the corpus can tell from wrong merges: a line half typed, a marker left out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import regex

from tokenizer.checking.written import MergeList, Written, text_of
from tokenizer.errors import InputError
from tokenizer.merging.forcing import PairFinder
from tokenizer.merging.log import MergeLog
from tokenizer.merging.ranking import Candidate
from tokenizer.settings import Settings
from tokenizer.text.tokens import CONTINUES, END, START, Token

_SIGN = r"""[-+,;:.=→⇒&()\[\]{}'"]"""
_LOOSE_PART = regex.compile(rf"^(?:{_SIGN}|##?)$|^(?:and|with)$|</?w?$")
_LOOSE_EDGE = regex.compile(rf"^{_SIGN}|{_SIGN}$|</?w?$|(?<=[a-z])[와과]$")
_SPELLINGS = regex.compile(r"</w>|<\\w>|##|_|<0x\w\w>|⟨\w+⟩")
_PUNCTUATION = regex.compile(r"[!-/:-@\[-`{-~]")


def loose_sign(merge: Written) -> str | None:
    """What was read as a token, but may be punctuation or half a marker, as in `es +` or `est </`."""
    if isinstance(merge.left, int) and isinstance(merge.right, str) and merge.right.isascii():
        return str(merge.left) if merge.right.islower() else None  # the number of a line, as in `2 es`
    pattern = _LOOSE_EDGE if merge.right is None else _LOOSE_PART
    return next((found[0] for name in merge.names if (found := pattern.search(text_of(name)))), None)


def refuse_slips(listed: MergeList, settings: Settings, in_corpus: Callable[[str], bool]) -> None:
    """A sign that the corpus lacks is no token. Nor is a last line of one old token a merge."""
    if listed.notation != "paper":
        return
    for merge in listed.merges:
        if (sign := loose_sign(merge)) and not in_corpus(sign):
            raise InputError("merge_loose_sign", line=merge.line, sign=sign)
        _refuse_strays(merge, settings, in_corpus)
    *earlier, last = listed.merges
    if last.right is None and earlier and earlier[-1].right is not None:
        text = text_of(last.left)
        made = ([text_of(name) for name in merge.names] for merge in earlier)
        if any(text == parts[0] + "".join(parts[1:]).removeprefix(CONTINUES) for parts in made):
            raise InputError("merge_unfinished", line=last.line, text=text)


def _refuse_strays(merge: Written, settings: Settings, in_corpus: Callable[[str], bool]) -> None:
    """Notation that was read into a token, as in `**e` or `<w>`, or the capital that a phone puts first."""
    # Under `lowercase` a capital is a trainer's bug, and among bytes it may be a digit.
    capitals = not settings.lowercase and settings.unit != "byte"
    for name in merge.names:
        if isinstance(name, str) and not (name.isalnum() and name.islower()):
            text = _SPELLINGS.sub("", name)
            for sign in _PUNCTUATION.findall(text):
                if not in_corpus(sign):
                    raise InputError("merge_stray_sign", line=merge.line, text=name, sign=sign)
            for letter in regex.findall("[A-Z]", text) if capitals else ():
                if not in_corpus(letter) and in_corpus(letter.lower()):
                    raise InputError("merge_capital", line=merge.line, letter=letter, small=letter.lower())


def without_padding(listed: MergeList, settings: Settings) -> MergeList:
    """Spaces around a table's cells are padding, unless the split keeps spaces or the list merges one."""
    if listed.notation != "table" or settings.keeps_spaces:
        return listed
    if any(text_of(name).isspace() for merge in listed.merges for name in merge.names):
        return listed

    def trimmed(merge: Written) -> Written:
        cells = {"left": merge.left, "right": merge.right, "result": merge.result}
        texts: dict[str, Any] = {key: cell.strip(" ") for key, cell in cells.items() if isinstance(cell, str)}
        return replace(merge, **texts)

    return replace(listed, merges=tuple(map(trimmed, listed.merges)))


def with_markers(log: MergeLog, step: int, tokens: tuple[Token, ...]) -> Candidate | None:
    """The best candidate that differs from an absent pair, or new token, only by markers that it lacks."""
    state = log.state(step)
    finder, ranking = PairFinder(log.settings, log.tokens, len(log.symbols.tokens)), log.ranking(state)
    pairs = finder.named(state, len(state.pair_counts), *(_marked(each, log.settings) for each in tokens))
    found = (ranking.find(pair) for pair in pairs if pair in ranking)
    return min(filter(None, found), key=lambda candidate: candidate.rank, default=None)


def _marked(token: Token, settings: Settings) -> list[Token]:
    forms = {
        "continuation": token._replace(prefix=CONTINUES),
        "start": token._replace(prefix=START),
        "end": token._replace(suffix=END),
        "attached": token._replace(suffix=END),
    }
    spaced = [token._replace(data=b" " + token.data)] if settings.keeps_spaces else []
    return [token, forms.get(settings.word_marker, token), *spaced]
