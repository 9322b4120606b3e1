import re

import pytest

from mergelab.views.chips import Chips
from mergelab.views.family_tree import chooser
from mergelab.views.rows import rows
from mergelab.views.segment.decoding import decoding
from mergelab.views.segment.examples import examples
from mergelab.views.segment.exercises import order_note, rules_read
from mergelab.views.segment.lineup import Lineup
from mergelab.views.segment.paging import paged
from mergelab.views.segment.rows import about, row
from mergelab.views.split import split_view
from tokenizer.encoding.exercises import work_out
from tokenizer.settings import Settings
from tokenizer.text.branches import explain_split
from tokenizer.text.tokens import Token

SPECIAL = "<|end|>"


@pytest.fixture
def lineup_of(run_of):
    def build(**settings):
        options = [{"algorithm": name} for name in ("bpe", "wordpiece", "likelihood")] + [{"unit": "byte"}]
        return Lineup([run_of("classic", **each, **settings) for each in options], 10**6)

    return build


def verdict(lineup, text, name):
    return re.findall(r'class="badge \w+">(.*?)<', decoding(lineup, text, (name,)))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"split": "none"},
        {"split": "gpt4"},
        {"split": "gpt4o", "lowercase": True, "special_tokens": (SPECIAL,)},
        {"pattern": r"\w+", "special_tokens": (SPECIAL,)},
    ],
)
def test_the_pages_hold_every_token_once(lineup_of, settings):
    lineup = lineup_of(**settings)
    typed = f"Low lowest, 곤{SPECIAL}<b>\n\n" * 30 + "newëst" * 150 + " wide"
    text = paged(typed, lineup.settings)
    assert len(text.pages) > 3
    assert all(text.page_with(page.part) == page for page in text.pages)
    for name in lineup.methods:
        model = lineup.models.get(name)
        encoding = model.encode(typed) if model else lineup.baselines.encode(typed, name)
        shown = [row(lineup, name, text, page) for page in text.pages]
        ids = [number for each in shown for word in each.words for number in word.ids]
        assert ids == encoding.ids
        assert (shown[0].tokens, shown[0].unknown) == (len(encoding.ids), encoding.unknown)
        assert SPECIAL not in rows(shown[:1], ids=True)
    assert examples(lineup)
    assert all(about(lineup, "bpe", word) for word in text.words[:8])


def test_a_released_link_names_the_same_words():
    text = paged(" ".join(["low"] * 200), Settings())
    assert text.page_with(7).words == text.page_with(12).words == range(60, 120)


def test_a_sentence_stays_on_one_page_in_large_type():
    sentence = "My </w> ##a _a_ $x$ <b> 한글 😀 cats unbelievably\n"
    assert len(paged(sentence, Settings(split="punctuation"), 2).pages) == 1
    assert len(paged("low " * 200, Settings(), 2).pages) == 10


def test_the_enter_after_a_sentence_is_no_loss(lineup_of):
    lineup = lineup_of()
    assert decoding(lineup, "low lower\n") == decoding(lineup, "low lower")
    assert "line breaks" in decoding(lineup, "low\nlower")


def test_lines_are_kept():
    assert paged("a b\n\nc\r\nd e", Settings()).line_starts == {2, 3}
    assert paged("a b\nc", Settings(split="gpt4")).line_starts == {3}


def test_a_special_token_is_one_known_token_in_every_row(lineup_of):
    lineup = lineup_of(special_tokens=(SPECIAL,))
    text = paged(f"low{SPECIAL}", lineup.settings)
    for name, method in lineup.methods.items():
        shown = row(lineup, name, text, text.pages[0])
        assert (shown.words[1].tokens, shown.unknown) == ([Token(b"", SPECIAL)], 0)
        assert shown.words[1].ids[0] > max(shown.words[0].ids)
        assert method.decode(shown.words[1].tokens) == SPECIAL


def test_the_mixed_row_counts_and_loses_what_has_id_0(lineup_of):
    lineup = lineup_of()
    encoding = lineup.baselines.encode("Zoë", "mixed")
    assert encoding.unknown == encoding.ids.count(0) == 2
    assert lineup.methods["mixed"].decode(encoding.pieces) == "[UNK]o[UNK]"
    assert verdict(lineup, "Zoë", "mixed") == ["letters lost to [UNK]"]
    assert verdict(lineup, "stow low", "mixed") == ["nothing lost"]


@pytest.mark.parametrize(
    ("typed", "settings", "said"),
    [
        ("doesn't pay $3.50!", {"split": "punctuation"}, ["spaces added"]),
        ("doesn't pay $3.50!", {"split": "gpt4"}, ["nothing lost"]),
        ("low\nlow", {}, ["line breaks or spacing changed"]),
        ("low,\nlow", {"split": "punctuation"}, ["spaces added", "line breaks or spacing changed"]),
        ("Low", {"lowercase": True}, ["capitals lost"]),
        ("low low", {"marker": "none"}, ["word boundaries lost"]),
        ("e\u0301", {}, ["characters stored in another Unicode form"]),
        ("low " * 500 + " low", {}, ["line breaks or spacing changed"]),
    ],
)
def test_decoding_compares_with_what_was_typed(lineup_of, typed, settings, said):
    assert verdict(lineup_of(**settings), typed, "bytes") == said


def test_the_family_tree_reaches_every_token():
    tokens, wanted, reached = [Token(f"t{number:02}".encode()) for number in range(95)], "", set()
    for _ in range(3):
        shown = chooser(tokens, wanted, Chips(Settings()), lambda _: None, linked=False)
        reached |= set(re.findall(r'data-token="(.*?)"', shown))
        wanted = tokens[int(re.findall(r'data-value="(\d+)"', shown)[-1])].text
    assert reached == {token.text for token in tokens}


def test_the_split_names_each_branch_once():
    settings = Settings(split="gpt4", special_tokens=(SPECIAL,))
    shown = split_view(explain_split(f"It's 12345{SPECIAL}", settings))
    assert shown.count('class="split-word"') == 6
    assert shown.count("<li") == 5
    assert 'Up to three digits <span class="aside">· 2 words' in shown
    assert SPECIAL not in shown


def test_own_rules_are_shown_back_with_what_was_skipped():
    shown = rules_read(work_out("My merges:\ne + s, es + t_, l o, lo w", "lowest")).striptags()
    assert "Read as 4 rules. Word marker: “Attached end" in shown
    assert "2. es + t</w> → est</w>" in shown
    assert "On line 1, “My merges:”" in shown


def test_the_note_on_order_says_only_what_holds():
    assert order_note(work_out("e s, es t", "lowest")) is None
    assert "the same tokens" in order_note(work_out("es t, e s", "low"))
    assert "differ on 1 word here" in order_note(work_out("es t, e s", "lowest low lowest"))
    assert "which no rule makes" in order_note(work_out("es t", "lowest"))
