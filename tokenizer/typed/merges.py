"""The one reader of typed merges. It accounts for every character, or names the line that it cannot read."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import regex

from tokenizer import limits
from tokenizer.errors import InputError
from tokenizer.text.words import utf8
from tokenizer.typed import merge_files, merges_in_python
from tokenizer.typed.paper import Paper
from tokenizer.typed.written import MergeList, Written, text_of, unclear, without_ranks

#: For anything but a JSON file, which also holds a vocabulary or a dictionary.
MOST_CHARACTERS = 5_000_000

_TOPIC = r"(?i:\b(?:merges?|rules?|bpe|wordpiece|homework|assignment|answers?|exercise|problem|question)\b)"
_ABOUT_MERGES = regex.compile(rf"{_TOPIC}|병합|규칙|과제|숙제|정답|답안|문제")
_HEADING = regex.compile(r"[^:+→>]*\p{L}{2}[^:+→>]*(?::|$)")
_FIRST_STEP = regex.compile(
    r"(?i)(?:\p{L}+\s*#?[0-9]+(?:/[0-9]+)?|[0-9]+\s*(?:번째|번|단계|회)(?:\s*병합)?)\s*[.):]?"
)
_STEP_WORD = regex.compile(r"(?i)merge\b|step|rule\b|iter|round|병합|단계|규칙|[0-9]")
_COMMENT = regex.compile(r"#+ \S|#version:|// |```\w*$")
_WORDS = regex.compile(r"[\p{L}\p{M}▁␣_#</>]{2,}+(?: +[\p{L}\p{M}▁␣_#</>]{2,}+)+")
_NAMES_PAIR = regex.compile(
    r"""(?<![^\s(])['"‘“]?(?:##)?\w['"’”]?(?: and | with |[와과] |, ?)['"‘“]?(?:##)?[^\W\d](?![a-z])"""
)
_NAME = regex.compile(r"\s*+\p{Lu}\p{L}++ \p{L}{2,}+(?: |$)")


def read_merges(given: str | Iterable[Any]) -> MergeList:
    """The merges in a text, in any notation, or in a Python list or dict.

    >>> [str(merge) for merge in read_merges("My merges:\\n1. u+g → ug (20)\\n2. (u, n), h ug").merges]
    ['u + g', 'u + n', 'h + ug']
    """
    found = (
        _from_text(given.removeprefix("\ufeff"))
        if isinstance(given, str)
        else merges_in_python.from_objects(given)
    )
    if not found.merges:
        raise InputError("rules_empty")
    limits.check("merges", len(found))
    return found


def _from_text(text: str) -> MergeList:
    limits.check("log_bytes", len(text))
    utf8(text)
    if len(text) > MOST_CHARACTERS and not text.startswith("{"):
        raise InputError("rules_too_long", most=limits.limit("merges"))
    is_pair = Paper().bare_pair(text[:100].partition("\n")[0].rstrip("\r"))
    for reader in () if is_pair else (merge_files.from_json, merge_files.from_minbpe, merge_files.from_table):
        if (found := reader(text)) is not None:
            return found
    lines, headings = _without_headings(merge_files.numbered_lines(text))
    if any(heading.startswith("#version") for _, heading in headings):
        return replace(_from_lines(lines, headings, pairs_only=True), notation="merges.txt")
    by_number = dict(lines)
    source = "\n".join(by_number.get(number, "") for number in range(1, max(by_number, default=0) + 1))
    if not is_pair and (found := merges_in_python.from_source(source)) is not None:
        return replace(found, skipped=(*headings, *found.skipped))
    try:
        return _from_lines(lines, headings)
    except InputError as error:
        body = source.strip()
        if error.code != "merge_unclear" or body[0] + body[-1] not in ("[]", "{}"):
            raise
        inner = source.replace(body[0], " ", 1).rstrip()[:-1]
        return _from_lines(merge_files.numbered_lines(inner), headings)


def _without_headings(lines: list[tuple[int, str]]) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
    """The lines from the first merge on, and the headings above it."""
    headings = []
    for index, (number, line) in enumerate(lines):
        heading = _heading(line.strip())
        if heading and Paper.opens_list(line):
            heading = ""
        headings += [(number, heading)] if heading else []
        if rest := line.strip()[len(heading) :]:
            return [(number, rest if heading else line), *lines[index + 1 :]], headings
    return [], headings


def _heading(line: str) -> str:
    """The start of the line that is a heading: it speaks of merges, or is all of it and ends in a colon."""
    if _COMMENT.match(line) or regex.fullmatch("[-=]{3,}", line):
        return line
    found = _HEADING.match(line[:200])
    if (
        not found
        or (_FIRST_STEP.match(line) and _STEP_WORD.match(line))
        or merges_in_python.ASSIGNED.match(line)
    ):
        return ""
    is_whole = found[0] == line and line.endswith(":")
    has_list = not found[0].endswith(":") and regex.search(r"(?<!\S)\p{L} \p{L}(?![^\s,])|[(\[].*,", line)
    if _NAMES_PAIR.search(found[0]):  # a merge that cannot be read must not pass for a heading
        return ""
    return found[0] if is_whole or (_ABOUT_MERGES.search(found[0]) and not has_list) else ""


def _from_lines(
    lines: list[tuple[int, str]], headings: list[tuple[int, str]], *, pairs_only: bool = False
) -> MergeList:
    paper, skipped = Paper(), list(headings)
    for number, line in lines:
        if pairs_only and len(fields := line.strip(" ").split(" ")) == 2:
            paper.add(Written(number, fields[0], fields[1]))
        elif _COMMENT.match(line) and not paper.bare_pair(line) and not paper.knows(line.split()[-1]):
            skipped.append((number, line))
        elif paper.merges or Paper.opens_list(line):
            paper.read(number, line)
        elif _NAME.match(line) and not _STEP_WORD.match(line):
            raise unclear(number, line)
        elif len(lines) == 1 and _are_results(paper, line):
            for word in line.split():
                paper.add(Written(number, word))
        else:
            paper.read(number, line)
    _refuse_a_name(paper.merges, lines)
    as_dict = bool(lines) and all(regex.search(r"\): ?[0-9]+,?$", line) for _, line in lines)
    merges = without_ranks(paper.merges) if as_dict else paper.merges
    return MergeList(tuple(merges), "paper", tuple(skipped))


def _refuse_a_name(merges: list[Written], lines: list[tuple[int, str]]) -> None:
    """A word that no first merge can make, above a list of pairs, is someone's name or a title."""
    above_pairs = len(merges) > 1 and merges[0].right is None and merges[1].right is not None
    if above_pairs and not Paper().is_two_known(text_of(merges[0].left)):
        raise unclear(merges[0].line, dict(lines)[merges[0].line])


def _are_results(paper: Paper, line: str) -> bool:
    """A first merge makes a token of two symbols. So `es est lo` are new tokens, and `low er` is a pair."""
    words = line.split()
    return (
        bool(_WORDS.fullmatch(line.strip()))
        and paper.is_two_known(words[0])
        and all(map(paper.may_be_result, words))
    )
