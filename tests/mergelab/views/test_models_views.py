"""The Real models page's views, on small files."""

import json
import re

import pytest
from markupsafe import Markup

from mergelab import continuing
from mergelab.i18n import LANGUAGES, catalogue, speaking
from mergelab.recipes import Source
from mergelab.views.models import languages, stages
from mergelab.views.models.continuing import Continuation, ContinuedScene
from mergelab.views.models.loaded import File, Loaded, Own
from mergelab.views.models.paging import pages_of, spread
from mergelab.views.models.rows import cautions, remarks, row
from tokenizer.real import load, splitting
from tokenizer.text.byte_letters import to_letters

BYTES = {to_letters(bytes([byte])): byte for byte in range(256)}
BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
SPACES = {"type": "WhitespaceSplit"}


def opened(data, name="m"):
    return Loaded(name, name, File(repr(data), load(data), data))


def bpe(vocab, merges=(), split=SPACES, **options):
    model = {"type": "BPE", "vocab": vocab, "merges": merges, **options}
    return opened(json.dumps({"pre_tokenizer": split, "model": model}).encode())


def words(html):
    return Markup("".join(html)).striptags()


BYTEWISE = bpe(BYTES | {"at": 256}, ["a t"], BYTE_LEVEL)
BERT = opened(b"[UNK]\ncafe\nis\n,\n##s\na\n##a\n")
WORDS = {"type": "WordLevel", "vocab": {"?": 0, "is": 1}, "unk_token": "?"}
UNTRACED = opened(json.dumps({"pre_tokenizer": SPACES, "model": WORDS}).encode())


@pytest.mark.parametrize(
    "text",
    ["Cafés, 한글 is\n\n😀 " * 90, "a" * 3_000, "\n" * 3_000, "is" + " " * 2_000 + "is", "\u200b", ""],
    ids=["prose", "one word", "line ends", "spaces", "invisible", "empty"],
)
def test_the_pages_hold_every_token_once_and_none_holds_many(text, run_of):
    pages = pages_of(text)
    assert "".join(text[page.start : page.end] for page in pages) == text
    for each in (BYTEWISE, BERT, UNTRACED, opened("▁ a\n".encode()), Own(run_of("classic"))):
        found, rows = each.explain(text), [row(each, text, page) for page in pages]
        assert [number for one in rows for word in one.words for number in word.ids] == found.ids
        assert [token for one in rows for word in one.words for token in word.tokens] == found.pieces
        assert {one.tokens for one in rows} == {len(found.ids)}
        assert max(sum(len(word.ids) for word in one.words) for one in rows) < 500


def test_words_are_found_in_the_text_whatever_the_model_did_to_them():
    text = "CAFÉS,  한글\nis"
    for each in (BYTEWISE, BERT):
        spelled = [text[start:end] for start, end in spread(each, text).spans]
        assert [word for word in spelled if word.strip()] == ["CAFÉS", ",", "한글", "is"]
        shown = row(each, text, pages_of(text)[0]).words
        assert [word.starts_line for word in shown] == [False] * (len(shown) - 1) + [True]


def test_each_word_has_its_own_remarks():
    whole = bpe({"a": 0, "b": 1, "ab": 2, "aba": 3}, ["a b"], ignore_merges=True)
    said = [words(remarks(spread(whole, "ab aba aab"), at)) for at in range(3)]
    assert "skips the rules" in said[0]
    assert "The rules alone would not make this token" in said[1]
    assert said[2] == ""
    lacking = bpe({"?": 0, "<0x78>": 1}, unk_token="?", fuse_unk=True, byte_fallback=True)
    assert "byte_fallback" in words(remarks(spread(lacking, "x yy"), 0))
    assert "fuse_unk" in words(remarks(spread(lacking, "x yy"), 1))
    assert "skips them in silence: y" in words(cautions(bpe({"a": 0}), "ay"))
    assert "There is no trace" in words(cautions(UNTRACED, "is"))


def test_every_reason_for_a_split_has_a_gloss():
    assert all(f"branch.{code}" in catalogue("en") for code in splitting.CODES)


def test_stages_and_rules(run_of):
    text = "Cafés, " * 30
    shown = words(stages.stages(BERT, text, pages_of(text)[0]))
    assert "cafes,␣cafes," in shown
    assert " ".join(["1 4 3"] * 30) in shown
    listed = stages.first_rules([BYTEWISE, Own(run_of("classic"))], 999)
    assert "a + t → at" in words(listed)
    assert "e + s → es" in words(listed)


def test_costs_follow_the_sentences():
    said = {"en": "at at", "ko": "한글", "de": "", "tr": "a" * 301}
    found = languages.costs(BYTEWISE, said)
    finding = words(languages.finding(BYTEWISE, found, said))
    assert "6 tokens for the Korean sentence and 3 for the English one: 2.0×" in finding
    assert "1 touch Latin letters and 0 touch Hangul" in finding
    lines = {code: words(languages.figures(BYTEWISE, found, code, said)) for code in said}
    assert "5 / 3 = 1.7" in lines["en"]
    assert "Hangul 0" in lines["ko"]
    assert "Type a sentence" in lines["de"]
    assert "301 characters" in lines["tr"]
    assert "1 is unknown" in words(languages.finding(BERT, languages.costs(BERT, said), said))


@pytest.mark.parametrize(
    ("changed", "with_ratio"),
    [("", "ko de tr ru ja"), ("en", ""), ("en ko", "ko"), ("ko", "de tr ru ja")],
)
def test_no_ratio_compares_a_sample_with_a_changed_sentence(changed, with_ratio):
    said = languages.SENTENCES | dict.fromkeys(changed.split(), "at at")
    found = languages.costs(BYTEWISE, said)
    lines = {code: languages.figures(BYTEWISE, found, code, said) for code in said}
    assert [code for code in said if "×" in lines[code]] == with_ratio.split()
    assert languages.every_model([BYTEWISE] * 2, said).count("×") == 2 * len(with_ratio.split())
    finding = languages.finding(BYTEWISE, found, said)
    assert ("No ratio" in finding) == bool(changed)
    log = continuing.train(BYTEWISE.file.data, Source(data="가 가"), 1, lambda *_: None)
    bar = ContinuedScene(Continuation("key", BYTEWISE, log), "m", said["en"], said["ko"]).frame(0)
    assert ("×" in finding) == ("×" in "".join(bar.slots["bar_ko"])) == ("ko" in with_ratio)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("english", ["at at", ""])
def test_the_korean_bar_falls_and_counts_the_chips_on_screen(language, english):
    log = continuing.train(BYTEWISE.file.data, Source(data="가 가 가\n한글\n한글"), 50, lambda *_: None)
    with speaking(language):
        scene = ContinuedScene(Continuation("key", BYTEWISE, log), "m", english, "한글")
        frames = [scene.frame(step).slots for step in range(scene.steps + 1)]
    counts = [int(re.search(r"<b>(\d+)", "".join(frame["bar_ko"]))[1]) for frame in frames]
    assert counts == ["".join(frame["tokens_ko"]).count("data-token") for frame in frames] == scene.profile()
    assert counts == sorted(counts, reverse=True)
    assert counts[0] == 6 > counts[-1]
    assert len({tuple(frame["tokens_en"]) for frame in frames}) == 1
    jump = int(re.search(r'data-jump="(\d+)"', frames[0]["sentence"][0])[1])
    assert counts[jump] == 6 > counts[jump + 1]
