import pytest

from tokenizer import InputError, Settings
from tokenizer.checking.homework import check
from tokenizer.checking.rule_text import read_rules
from tokenizer.corpora import BUILT_IN
from tokenizer.encoding import exercises

PAIRS = [("e", "s"), ("es", "t"), ("est", "</w>")]


def marked(corpus, text, **options):
    settings = Settings(**{"marker": "none"} | options)
    return check(BUILT_IN[corpus].content, settings, read_rules(text), lambda *_: None)


def verdicts(report):
    return [mark.verdict for mark in report.marks]


@pytest.mark.parametrize(
    "text",
    [
        "e s\nes t\nest </w>",
        "#version: 0.2\r\ne s 9\r\n\r\nes t 9\r\nest </w> 9\r\n",
        "e s, es t, est </w>",
        "e+s es+t est+</w>",
        "e+s 9*, es+t 9*, est+</w> 9",
        "(e, s), (es, t), (est, </w>)",
        "[('e', 's'), ('es', 't'), ('est', '</w>')]",
        "1. e + s → es\n2) es + t -> est (9)\nStep 3: est </w> => est</w>",
        "- e s\n- es t: 9\n- est </w> (9번)",
        "e,s\nes,t\nest,</w>",
    ],
)
def test_ways_to_write_pairs(text):
    assert read_rules(text) == PAIRS


@pytest.mark.parametrize("text", ["es, est, lo", "es\nest\nlo", "es est lo", "['es', 'est', 'lo']"])
def test_ways_to_write_results(text):
    assert read_rules(text) == [("es", ""), ("est", ""), ("lo", "")]


@pytest.mark.parametrize(
    ("text", "code"),
    [(" \n", "rules_empty"), ("e s\nes t l o", "rule_unclear"), ("a b\n" * 501, "rules_too_long")],
)
def test_unreadable_lists(text, code):
    with pytest.raises(InputError) as caught:
        read_rules(text)
    assert caught.value.code == code


def test_best_tie_wrong_and_absent():
    report = marked("classic", "s t, e st, n e, x y, l o")
    assert verdicts(report) == ["tie", "best", "wrong", "absent", "best"]
    assert (report.first_wrong, report.conventions) == (2, {})
    assert [event.token for event in report.log.events] == ["st", "est", "ne", "lo"]


def test_the_convention_behind_a_list_is_named():
    report = marked("classic", "es, est, est</w>, lo, low, ne")
    assert verdicts(report) == ["best"] * 6
    assert (report.log.settings.marker, report.conventions) == ("end", {"end": ["first"]})
    assert marked("love", "o v, l ov, lov e").conventions["none"] == ["largest"]
    assert marked("classic", "wi, wid, lo, ##st", algorithm="wordpiece").conventions == {
        "continuation": ["first", "largest"]
    }


def test_keyboard_jamo_are_understood():
    assert verdicts(marked("verbs", "ㄱ ㅏ, ㄷ ㅏ, ㄴ 다", unit="jamo")) == ["best"] * 3


def test_typed_rules():
    for written in ("e s, es t, l o, lo w", "es, est, lo, low"):
        encoding = exercises.from_rules(written, "lowest", "end").encode("lowest")
        assert (encoding.tokens, len(encoding.trace[0].steps)) == (["low", "est", "</w>"], 4)
    assert exercises.from_rules("b c, a b, ab c", "abc", "none").encode("abc").tokens == ["a", "bc"]
    with pytest.raises(InputError, match="not two tokens"):
        exercises.from_rules("est", "lowest", "end")


@pytest.mark.parametrize(
    "written", ["▁J et ▁makers ▁fe ud", "_J, et, _makers, _fe, ud", "['▁J', 'et', '▁makers', '▁fe', 'ud']"]
)
def test_typed_vocabulary(written):
    model = exercises.from_vocabulary(written, exercises.guess_marker(written, "none"))
    encoding = model.encode("Jet makers feud")
    assert encoding.tokens == ["▁J", "et", "▁makers", "▁fe", "ud"]
    assert model.decode(encoding.ids) == "Jet makers feud"
