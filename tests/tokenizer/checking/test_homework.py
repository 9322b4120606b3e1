"""Lists as students type them: in sentences, half finished, or without their markers."""

import pytest

from tokenizer import InputError, check

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


@pytest.mark.parametrize(
    "form",
    [
        "{a},{b} -> {a}{b}",
        "{n}. {a}, {b} → {a}{b} (9)",
        "{n}) {a},{b}",
        "{a}, {b}: 9",
        "{a} {b}, 9",
        "#{n} {a} + {b} = {a}{b}, 9",
        "[{n}] {a} {b} - 9",
        'Step {n}: merge "{a}" and "{b}" (freq 9)',
        "merge {a} and {b}",
        "Merge {a} with {b}: 9",
        "Merge '{a}' and '{b}' into '{a}{b}'.",
        "merge {a} {b}",
        "Merge {a} + {b} to get {a}{b}, count 9",
        "{a} and {b} (appears 9 times)",
        "{a} & {b} becomes {a}{b}",
        "Merging ('{a}', '{b}') with frequency 9",
        "Iteration {n}: best pair: ('{a}', '{b}'), count: 9",
        "Most frequent pair: ({a}, {b}) -> {a}{b}",
        "{nth} merge: {a} {b}",
        "{a}와 {b}를 병합",
        "{a}와 {b}",
        "{n}단계: '{a}'와 '{b}'를 병합 (빈도 9)",
        "{n}. {a}와 {b}를 합쳐 {a}{b}를 만든다.",
        "{n}회차: ({a}, {b}) 병합 → {a}{b} (9번 등장)",
        "{n}번째 병합: {a} + {b}를 합친다",
        "{korean} 번째 병합: {a}, {b}",
    ],
)
def test_sentences(form):
    first = form.format(n=1, nth="First", korean="첫", a="e", b="s")
    second = form.format(n=2, nth="2nd", korean="두", a="es", b="t")
    report = check(CLASSIC, f"{first}\n{second}", strict=True)
    assert [str(merge) for merge in report.read.merges] == ["e + s", "es + t"]
    assert report.right and not report.read.skipped


def test_what_a_sentence_states_is_checked():
    assert check(CLASSIC, "merge e and s into se").mistake.kind == "result"
    assert check(CLASSIC, "e와 s를 합쳐 se").mistake.kind == "result"
    assert check(CLASSIC, "e와 s를 병합 (빈도 8)").mistake.kind == "count"


def test_a_word_of_a_sentence_may_be_a_token():
    assert check({"sand": 1, "and": 1}, "a n\nan d\ns and sand 1", marker="none").right
    assert check({"to": 9}, "t o to (9)", marker="none").right
    assert check({"사과를": 2, "사과": 1}, "사와 과를 병합\n사과와 를을 병합", marker="none").right
    assert check({"새마을": 2, "마을": 1}, "마 을\n새와 마을 병합", marker="none").right


@pytest.mark.parametrize(
    "line",
    [
        "es +",
        "es+",
        "+ t",
        "es,",
        "es ,",
        "es -",
        "es →",
        "(es",
        "es",
        "2.",
        "2. es",
        "es </",
        "merge es and",
        "es와",
    ],
)
def test_an_unfinished_line_gets_no_verdict(line):
    with pytest.raises(InputError) as caught:
        check(CLASSIC, f"e s\n{line}")
    assert caught.value.facts["line"] == 2


def test_a_sign_is_a_token_if_the_corpus_has_it():
    corpus = {"es+": 3, "es": 1, "lo": 1}
    assert check(corpus, "e s\nes +", marker="none", split="whitespace").right
    assert "“+” was read as a token" in repr(check(corpus, "e s\nl +", marker="none", split="whitespace"))


@pytest.mark.parametrize(
    ("listed", "settings", "meant"),
    [
        ("g s", {"algorithm": "wordpiece"}, ("##g", "##s")),
        ("##g s", {"algorithm": "wordpiece"}, ("##g", "##s")),
        ("gs", {"algorithm": "wordpiece"}, ("##g", "##s")),
        ("u n", {"marker": "attached"}, ("u", "n</w>")),
        ("u g\n▁ p\np u", {"marker": "start"}, ("▁p", "u")),
        ("s g", {"algorithm": "wordpiece"}, None),
    ],
)
def test_a_marker_left_out_is_named(listed, settings, meant):
    report = check(HUG, listed, **settings)
    found = report.mistake.meant
    assert (found and (found.left, found.right)) == meant
    assert ("lacks a marker" in report.headline()) == bool(meant)


def test_an_unreadable_first_sentence_is_no_heading():
    with pytest.raises(InputError) as caught:
        check(CLASSIC, "I would merge e and s first\nes t")
    assert caught.value.facts["line"] == 1


@pytest.mark.parametrize(
    ("listed", "code"),
    [
        ("**e + s**", "merge_stray_sign"),
        ("'e s'\n'es t'", "merge_stray_sign"),
        ("e s\nes t\nest <w>", "merge_stray_sign"),
        ("E s", "merge_capital"),
        ("e s\n2 es", "merge_loose_sign"),
    ],
)
def test_notation_is_never_judged_as_a_token(listed, code):
    with pytest.raises(InputError) as caught:
        check(CLASSIC, listed)
    assert caught.value.code == code


def test_a_count_after_a_comma_is_no_merge():
    assert check(HUG, "u g, 20\nu n, 16", marker="none").right
    assert check(HUG, "u g, 21", marker="none").mistake.kind == "count"


def test_a_new_token_among_pairs_keeps_the_end_marker():
    assert check(CLASSIC, "e s\nes t\nest</w>").right


def test_spaces_around_a_cell_are_padding_where_no_token_has_one():
    assert check(CLASSIC, "step,left,right,count\n1,e,s,9\n2, es ,t ,9").right


@pytest.mark.parametrize(
    ("number", "right"),
    [
        ("0.05", True),
        ("5/(20×5)", True),
        ("1/20 ≈ 0.1", False),
        ("0.050000000000000003", True),
        ("0.1", False),
    ],
)
def test_a_score_is_read_and_rounded_as_in_practice(number, right):
    assert check(HUG, f"##g ##s: {number}", algorithm="wordpiece").right == right
