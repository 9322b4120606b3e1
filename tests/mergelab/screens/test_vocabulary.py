"""A chart's title is true of its numbers, and the table reaches every token."""

import re

import pytest
from markupsafe import Markup

from mergelab.recipes import CUSTOM, Source
from mergelab.screens.vocabulary import findings, tokens
from mergelab.screens.vocabulary.contents import growth, length_plot
from tokenizer.measuring.heldout import Point


def said(finding):
    return [Markup(part).striptags() for part in finding]


def test_only_a_curve_that_falls_early_is_said_to():
    early = [Point(10, 4, 0), Point(20, 2, 0), Point(110, 1, 0)]
    assert said(findings.shortening("bpe", early)) == [
        "More tokens cut BPE from 4.00 to 1.00 tokens per word",
        "The first 10 of its 100 new tokens bring at least half of that.",
    ]
    late = [Point(10, 4, 0), Point(20, 3.9, 0), Point(110, 1, 0)]
    assert said(findings.shortening("bpe", late))[1] == "Its vocabulary goes from 10 to 110 tokens."
    assert "do not help" in said(findings.shortening("bpe", [Point(10, 4, 0), Point(20, 3.999, 0)]))[0]


def test_whole_words_are_compared_at_no_smaller_a_size():
    words = [Point(50, 1, 0.5), Point(120, 1, 0.25), Point(900, 1, 0)]
    assert said(findings.unknown("bpe", [Point(100, 2, 0.0002)], words)) == [
        "Whole words leave 25% of the words unknown, and BPE <0.1%",
        "With a vocabulary of 120 whole words, against 100 tokens for BPE.",
    ]
    assert "No word here is unknown" in said(findings.unknown("bpe", [Point(1000, 2, 0)], words))[0]


@pytest.mark.parametrize(
    ("counts", "claim"),
    [
        ("ab 9\ncdef 1", "Frequent words take fewer tokens than rare ones Tokens per word: 2.0 for"),
        (
            "abcdef 9\ng 1",
            "Here, frequent words take no fewer tokens than rare ones Tokens per word: 6.0 for",
        ),
        ("ab 3\ncdef 3", "Here, no word is more frequent than another Tokens per word: 4.0 on average."),
        ("abc 3", "Here, no word is more frequent than another Tokens per word: 4.0 on average."),
    ],
)
def test_frequent_words_are_called_short_only_if_they_are(run_of, counts, claim):
    marker = "end" if "average" in claim else "none"
    run = run_of(Source(CUSTOM, counts, "counts"), merges=0, marker=marker)
    assert claim in Markup(length_plot(run, []).layout.replace(Markup("</h2>"), Markup(" "))).striptags()


def test_the_largest_kind_of_token_is_named(run_of):
    assert "12 of the 21 tokens are no longer in use" in growth(run_of("classic")).layout


def test_every_token_is_in_the_table_with_its_own_tree(run_of):
    run = run_of("classic")
    ids = tokens.matching(run, "", "count")
    assert sorted(ids) == tokens.matching(run, "", "id") == list(run.log.vocabulary_ids())
    assert [run.log.tokens[each].text for each in tokens.matching(run, "est", "id")] == [
        "est",
        "est</w>",
        "newest</w>",
    ]
    drawn = tokens.browser(run, ids[:1], tokens.opened(run, ids[:1], "low"), "count", None)
    assert re.findall('data-token="(.*?)"', drawn.partition("tree")[2])[-5:] == ["low", "lo", "l", "o", "w"]
