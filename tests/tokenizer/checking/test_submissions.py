"""Lists as learners hand them in: with other lines around them, and under conventions that nobody stated."""

import csv
import io
import json
import pickle

import pytest

from tokenizer import InputError, check, train
from tokenizer.corpora import BUILT_IN

HUG, CLASSIC = (BUILT_IN[name].content for name in ("hug", "classic"))
TALL = {"tall": 4, "taller": 3, "small": 2}
CAT = "the cat and the hat and the bat\n"
PAIRS = "[('a', 'l'), ('al', 'l'), ('t', 'all')]"
LOG = """Step 1
Best pair: ('a', 'l')
Words now: {'t al l </w>': 4, 't al l e r </w>': 3}
Step 2
Best pair: ('al', 'l')
{'t all </w>': 4,
 't all e r </w>': 3}
Step 3
The most frequent of them all was ('t', 'all') this time
Vocabulary size: 11"""


@pytest.mark.parametrize(
    "aside",
    [
        *(
            "Jane Doe",
            "jane doe",
            "Jane Doe 2024",
            "홍길동",
            "홍길동 20231234",
            "김 철수",
            "이름: 홍길동",
            "Name: Jane",
        ),
        *(
            "Hello, professor!",
            "Hi",
            "Thank you",
            "Done",
            "감사합니다",
            "2026-12-29",
            "???",
            "=====",
            "Step 4",
        ),
        *("김민수 2023-12345", "HW 3", "Final vocab: a, e, l, al", "Tokens: ['all', 's']"),
        *("I think that a tie is fine", "Counter({('a', 'l'): 9, ('l', 'l'): 9})", "vocab = ['a', 'e', 'l']"),
        '{"t a l l": 4}',
    ],
)
@pytest.mark.parametrize("listed", ["a l\nal l\nt all", "1. a+l → al\n2. al+l → all\n3. t+all → tall", PAIRS])
def test_a_line_with_no_merge_is_skipped_and_listed_wherever_it_stands(aside, listed):
    lines = listed.split("\n")
    for at in range(len(lines) + 1):
        report = check(TALL, "\n".join([*lines[:at], aside, *lines[at:]]))
        assert (report.right, report.points, report.out_of) == (True, 3, 3), at
        assert report.read.skipped == ((at + 1, aside),)


@pytest.mark.parametrize(
    "half",
    [
        "al",
        "al +",
        "al l l",
        "then al and l, I think",
        "2. ?",
        "('al',",
        "Tied: (al, l) or (l, l)",
        "al와",
    ],
)
def test_half_a_merge_gets_no_verdict(half):
    with pytest.raises(InputError) as caught:
        check(TALL, f"a l\n{half}")
    assert caught.value.facts["line"] == 2


@pytest.mark.parametrize("wrong", ["x y", "ta ll", "al xx"])
def test_a_wrong_merge_is_never_skipped(wrong):
    assert check(TALL, f"a l\n{wrong}\nal l").first_wrong == 2


def test_a_log_gives_its_merges_and_lists_the_rest():
    report = check(TALL, LOG)
    assert (report.right, report.points) == (True, 3)
    assert [line for line, _ in report.read.skipped] == [1, 3, 4, 6, 7, 8, 10]


@pytest.mark.parametrize(
    ("corpus", "listed"),
    [
        (CAT, "merging (116, 104) into a new token 256\nmerging (256, 101) into a new token 257"),
        (CAT, "merging (116, 104) into a new token 300\nmerging (300, 101) into a new token 301"),
        (CAT, '{"(116, 104)": 256, "(256, 101)": 257}'),
        (CAT, '{"116,104": 256, "256,101": 257}'),
        (
            TALL,
            "Merge 1/2: a + l -> al (freq=9) vocab size 8\nMerge 2/2: al + l -> all (freq=9) vocab size 9",
        ),
        (TALL, "HW 3\nQ2\nal, all"),
        (TALL, '{"size": 12, "merge_order": [["a", "l"], ["al", "l"]]}'),
    ],
)
def test_what_programs_print_and_save(corpus, listed):
    report = check(corpus, listed, preset="minbpe_basic" if corpus is CAT else None)
    assert (report.right, report.points) == (True, 2)


@pytest.mark.parametrize(
    ("listed", "code"),
    [
        (pickle.dumps([(b"t", b"h")]), "merges_pickle"),
        ('[["\ufffd", "\ufffd"]]', "merges_replaced"),
        ("{(256, 116): 257, (257, 104): 258}", "merges_foreign_ids"),
        ("[(83, 71)]", "merges_foreign_ids"),
        ("[PAD]\n[UNK]\nb\nh\n##g\n##gs", "merges_only_vocabulary"),
        ('{"a": 0, "b": 1, "ab": 2}', "merges_only_vocabulary"),
        (["a", "b", "c", "ab"], "merges_only_vocabulary"),
        ("Jane Doe\nThank you", "merges_none"),
        (f"Before: {PAIRS}\nAfter: {PAIRS}", "merges_none"),
    ],
    ids=lambda each: repr(each)[:20],
)
@pytest.mark.parametrize("settings", [{}, {"preset": "cs336"}])
def test_what_is_refused_gets_a_true_message(listed, code, settings):
    with pytest.raises(InputError) as caught:
        check(CAT, listed, **settings)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("score", "right"),
    [("0.05", True), ("0.1", False), ("-2.9957", True), ("-4.32", True), ("-1.301", True), ("-2.5", False)],
)
def test_a_ratio_may_be_rounded_fairly_or_be_a_logarithm(score, right):
    assert check(HUG, f"##g ##s (score: {score})", algorithm="wordpiece").right == right


def test_an_unfinished_list_is_not_right_and_earns_its_points():
    report = check(CLASSIC, "s t", merges=3)
    assert (report.right, report.first_wrong, report.points, report.out_of) == (False, 2, 1, 3)
    assert check(CLASSIC, "s t, e st, est </w>", merges=3).right
    data = check(HUG, "u g, h ug, u n", marker="none").to_data()
    assert (data["points"], data["out_of"]) == (2, 3)


def test_a_marker_that_nobody_chose_or_wrote_is_not_asked_for():
    report = check(HUG, "u g, u n, h ug, p un")
    assert (report.right, report.inferred) == (True, ("marker",))
    assert "the list writes none" in repr(report)
    assert check(HUG, "u g, u n, h ug, b un").first_wrong == 4
    assert check(HUG, "u g, u n, h ug, p un", marker="end").first_wrong == 3
    assert check(HUG, "u g, u n").inferred == ()


@pytest.mark.parametrize("preset", ["cs336", "minbpe_basic", "minbpe_regex"])
def test_bytes_and_ids_show_their_convention(preset):
    text = "하늘 the cat, the 하루 hat. 12345 12345 the 하늘"
    log = train(text, preset=preset, merges=14)
    ids = [(merge.left_id, merge.right_id) for merge in log.merges]
    for listed in (ids, [tuple(log.tokens[each].data for each in pair) for pair in ids]):
        report = check(text, listed)
        assert (report.right, report.settings.unit, report.settings.keeps_spaces) == (True, "byte", True)
        assert "the list shows “Bytes" in repr(report)
    assert not check(text, listed, split="whitespace").right


def test_windows_line_ends_are_read_as_the_program_read_them():
    text = "ab\r\ncd\r\nab\r\nef\r\nab\r\n"
    for read, inferred in ((text, ()), (text.replace("\r", ""), ("line_ends",))):
        report = check(text, train(read, preset="minbpe_basic", merges=4), True, preset="minbpe_basic")
        assert (report.right, report.inferred) == (True, inferred)
    assert "Windows line ends" in repr(report)


def test_a_folder_and_a_wildcard_are_marked_file_by_file(mergelab, tmp_path):
    for name, listed in {"a.txt": "Kim\nu g\nu n", "b.txt": "p u\nu g", "c.md": "u +"}.items():
        (tmp_path / name).write_text(listed)
    done = mergelab("check", "hug", str(tmp_path), "--merges", "3", "--csv")
    rows = [(row["right"], row["points"], row["out_of"]) for row in csv.DictReader(io.StringIO(done.stdout))]
    assert rows == [("false", "2", "3"), ("false", "1", "3"), ("", "", "")]
    (only,) = json.loads(mergelab("check", "hug", str(tmp_path / "a*"), "--json").stdout)
    assert only["file"].endswith("a.txt") and only["right"]
