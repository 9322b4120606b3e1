"""Small files of each kind, with their traps."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from subword_nmt.apply_bpe import BPE

from tokenizer import train
from tokenizer.errors import InputError
from tokenizer.export import export
from tokenizer.real import load
from tokenizer.text.tokens import Token

CORPUS = "low low lower newest newest widest 학교 학교에"


def bpe_file(tokens, merges, **model):
    vocabulary = {token: number for number, token in enumerate(tokens)}
    return {"model": {"vocab": vocabulary, "merges": merges, **model}}


def explain(file, text):
    return load(json.dumps(file).encode()).explain(text)


@pytest.mark.parametrize("merges", [["b c", "a b", "ab c"], [["b", "c"], ["a", "b"], ["ab", "c"]]])
def test_rank_is_the_pairs_in_both_forms_of_merges(merges):
    result = explain(bpe_file(["a", "b", "c", "ab", "bc", "abc"], merges), "abc")
    assert (result.tokens, result.untraced) == (["a", "bc"], None)


def test_a_repeated_rule_keeps_the_rank_that_its_library_gives_it():
    rules = ["a b", "b c", "a b"]
    result = explain(bpe_file(["a", "b", "c", "ab", "bc"], rules), "abc")
    assert (result.tokens, result.untraced) == (["a", "bc"], None)
    assert load("\n".join(rules).encode()).explain("abc").tokens == ["ab", "c", "</w>"]


def test_truncation_padding_and_dropout_are_off():
    file = bpe_file(["a", "aa"], ["a a"], dropout=1.0)
    file["truncation"] = {"max_length": 1, "strategy": "LongestFirst", "stride": 0}
    file["padding"] = {
        "strategy": {"Fixed": 9},
        "direction": "Right",
        "pad_id": 0,
        "pad_type_id": 0,
        "pad_token": "a",
    }
    assert explain(file, "aaaa").ids == [1, 1]


def test_a_trace_that_would_be_wrong_is_withheld():
    result = explain(bpe_file(["a", "b", "ab"], [], ignore_merges=True), "ab")
    assert (result.tokens, result.untraced, result.words) == (["ab"], "differs", [])


def test_byte_fallback():
    file = bpe_file(["<unk>", "a", "<0x61>", "<0xC3>", "<0xA9>"], [], byte_fallback=True, unk_token="<unk>")
    result = explain(file, "aéz")
    assert (result.tokens, result.ids) == (["a", "<0xC3>", "<0xA9>", "[UNK]"], [1, 3, 4, 0])
    assert result.untraced is None


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize("marker", ["end", "start", "continuation", "none"])
@pytest.mark.parametrize("algorithm", ["bpe", "wordpiece"])
def test_our_own_exports_are_traced(algorithm, marker, unit):
    log = train(CORPUS, algorithm=algorithm, marker=marker, unit=unit, merges=12)
    result = load(export(log, "tokenizer.json").encode()).explain("lowest 학교 lowly")
    ours = log.tokenizer().encode("lowest 학교 lowly")
    assert (result.tokens, result.ids, result.untraced) == (ours.tokens, ours.ids, None)


@pytest.mark.parametrize(
    ("text", "filename", "note", "tokens"),
    [
        ("l o\nlo w\nlow </w>\n", "", "codes_end", ["low</w>"]),
        ("#version: 0.2\r\nl o\r\nlo w</w>\r\n", "", "codes_attached", ["low</w>"]),
        ("l o 7\nlo w</w> 5\n", "", "codes_attached", ["low</w>"]),
        ("#version: 0.2\nl o\nlo w\n", "codes", "codes_attached", ["lo", "w</w>"]),
        ("#version: 0.2\nl o\nlo w\n", "merges.txt", "merges_bytes", ["low"]),
        ("#version: 0.2\nĠ l\nl o\n", "", "merges_bytes", ["lo", "w"]),
        ('{ "\n# #\nl o\n', "", "codes_end", ["lo", "w", "</w>"]),
    ],
)
def test_rule_files(text, filename, note, tokens):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        model = load(text.encode(encoding), filename)
        assert (model.notes[0], model.explain("low").tokens) == (note, tokens)


def test_a_rule_that_starts_with_a_hash_is_no_comment():
    assert load(b"# #\n## ##\n").rank_of(Token(b"##"), Token(b"##")) == 2


parts = st.text("ab", min_size=1, max_size=3)


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.tuples(parts, parts), max_size=8), st.text("abc ", max_size=20), st.booleans())
def test_codes_in_any_order_segment_as_in_subword_nmt(rules, text, header):
    codes = "#version: 0.2\n" * header + "".join(f"{left} {right}\n" for left, right in [("c", "c"), *rules])
    pieces = load(codes.encode()).explain(text).pieces
    theirs = BPE(io.StringIO(codes), separator="").segment(text).split()
    assert [piece.data.decode() for piece in pieces if piece.data] == theirs


def test_rules_out_of_order_are_not_traced():
    result = load(b"c c\naa a\na a\n").explain("aaaa")
    assert (result.tokens, result.untraced) == (["aa", "aa", "</w>"], "differs")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_vocabulary_ids_are_line_numbers_by_lf(ending):
    model = load(ending.join(["[UNK]", "\u2028", "a\x85b", "", "low", "##er", ""]).encode())
    assert (model.notes, model.explain("Lówer x").ids) == (("vocab_uncased", "accents_stripped"), [4, 5, 0])


def test_a_vocabulary_with_capitals_or_syllables_keeps_them():
    assert load(b"[UNK]\nLow\nlow\n").explain("Low").ids == [1]
    assert load("[UNK]\n학\n##교\n".encode()).explain("학교").ids == [1, 2]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b" \n", "real_empty"),
        (b"\x89PNG\r\n", "real_not_text"),
        (b"<!DOCTYPE html>\n<html>", "real_unknown_format"),
        (b"low 5\nlower 2\n", "real_unknown_format"),
        (b"#version: 0.2\n", "real_unknown_format"),
        (b'{"low": 0}', "real_other_json"),
        (b'{"model": {"vocab": {"a"', "real_broken"),
        (b'{"model": {"vocab": {"a": 0}, "merges": ["a b"]}}', "real_broken"),
        (b"e s\nes\n", "real_bad_rule"),
        (b"#version: 9\ne s\n", "real_bad_version"),
        (b"e s\nes t</w>\n", "real_header_missing"),
        (b"#version: 0.2\ne s\nes </w>\n", "real_header_unwanted"),
        (b"low\n##er\n", "real_no_unknown"),
    ],
)
def test_bad_files(data, code):
    with pytest.raises(InputError) as caught:
        load(data)
    assert caught.value.code == code
    assert str(caught.value)


def test_a_model_that_fails_on_a_text():
    with pytest.raises(InputError, match="cannot segment"):
        explain(bpe_file(["a"], [], unk_token="<unk>"), "b")
