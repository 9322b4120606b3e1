"""Every string exists in every language, with the same facts."""

import ast
import re
from pathlib import Path

import pytest

from mergelab.i18n import FIELD, LANGUAGES, catalogue, fill, flatten
from mergelab.teaching.lessons import course

ROOT = Path(__file__).parents[2]
OTHERS = [code for code in LANGUAGES if code != "en"]
NUMBERS = range(1, len(course.LESSONS) + 1)


def facts(message):
    return {name for name, forms in FIELD.findall(message) if "|" not in forms}


def lesson_strings(number, code):
    lesson = course.text(number, code)
    return flatten(lesson | {"screen": dict(zip("abcdefgh", lesson["screen"], strict=False))})


def assert_translated(english, other):
    assert other.keys() == english.keys()
    assert {key: facts(text) for key, text in other.items()} == {
        key: facts(text) for key, text in english.items()
    }


@pytest.mark.parametrize("code", OTHERS)
def test_catalogues_match(code):
    assert_translated(catalogue("en"), catalogue(code))


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("number", NUMBERS)
def test_lessons_match(number, code):
    assert_translated(lesson_strings(number, "en"), lesson_strings(number, code))


def test_every_key_in_the_code_is_in_the_catalogue():
    prefixes = {"t": "", "h": "", "InputError": "error."}
    used = {
        prefixes[node.func.id] + node.args[0].value
        for folder in ("pages", "mergelab", "tokenizer")
        for file in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in prefixes
        if node.args and isinstance(node.args[0], ast.Constant)
    }
    assert len(used) > 200
    assert used - catalogue("en").keys() == set()


def test_no_korean_particle_depends_on_an_inserted_value():
    texts = [*catalogue("ko").values(), *(text for n in NUMBERS for text in lesson_strings(n, "ko").values())]
    particle = re.compile(r"\}[`*”’]*(?:은|는|이|가|을|를|과|와|으로|로)(?![가-힣])")
    assert [text for text in texts if particle.search(text)] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_lessons_hold_no_numbers_of_their_own(code):
    texts = [text for n in NUMBERS for key, text in lesson_strings(n, code).items() if key != "credit"]
    assert [text for text in texts if re.search(r"\d", re.sub("GPT-2|UTF-8|T5", "", text))] == []


def test_facts_stay_text():
    filled = fill("**{word}** {n} {n:time|times}", {"word": "<b>**x**`y`{n}", "n": 1200})
    assert filled == "<b>&lt;b&gt;**x**`y`{n}</b> 1,200 times"
