"""Encodings, files that are not text, sizes and messages."""

import io
import re
import time
import tomllib
import zipfile
from pathlib import Path

import pytest

from tokenizer.errors import InputError
from tokenizer.reading import decode, read_corpus

ROOT = Path(__file__).parents[3]
KOREAN = ["학교", "가", "단어,빈도\r\n학교,6\r\n", "CPU를 샀다", "low 5번", "low ×5", "ㅋㅋ", "大韓民國 만세"]
WESTERN = ["Le café est très bon.", "Größe", "don’t", "AÇÃO", "HYVÄÄ", "¿Él?", "“Hi” – 5°C", "päivää", "é"]


@pytest.mark.parametrize(
    ("text", "codec", "name"),
    [(text, "cp949", "CP949") for text in KOREAN]
    + [(text, "cp1252", "Windows-1252") for text in WESTERN]
    + [(text, codec, "UTF-8") for text in ("학교", "é") for codec in ("utf-8", "utf-8-sig")]
    + [
        (text, codec, "UTF-16")
        for text in ("low\t5\r\n", "학교", "학교에 가다", "가다", "привет мир")
        for codec in ("utf-16", "utf-16-le", "utf-16-be")
    ],
)
def test_the_encoding_is_found_and_named(text, codec, name):
    assert decode(text.encode(codec)) == (text, name)


def test_only_bytes_have_an_encoding():
    assert read_corpus(b"low 5").encoding == "UTF-8"
    assert read_corpus("low 5").encoding is None


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, "low 5")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.7\nlow 5", "PDF"),
        (zipped("word/document.xml"), "Word"),
        (zipped("xl/workbook.xml"), "Excel"),
        (zipped("corpus.txt"), "ZIP"),
        (b"\xd0\xcf\x11\xe0\0\0HWP Document File", "HWP"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (bytes(range(256)), "binary"),
        (b"hello\0world\n", "binary"),
        ("학교에 간다\n학생".encode()[:-1], "line 2"),
        ("low 5".encode("utf-16")[:-1], "UTF-16"),
        ("low 5".encode("utf-32"), "encoding"),
        ("привет, как дела".encode("cp1251"), "encoding"),
    ],
)
def test_what_is_not_text_is_refused_by_name(data, named):
    with pytest.raises(InputError, match=named):
        read_corpus(data, "text")


@pytest.mark.parametrize("data", ["학교에서", b"%PDF-1.7 low 5"])
def test_the_size_is_checked_first(monkeypatch, data):
    monkeypatch.setenv("MERGELAB_MAX_CORPUS_BYTES", "10")
    with pytest.raises(InputError, match="limit is 10"):
        read_corpus(data)


def seconds(data, read_as="auto"):
    start = time.process_time()
    try:
        read_corpus(data, read_as)
    except InputError:
        return time.process_time() - start
    return time.process_time() - start


@pytest.mark.parametrize("end", ["\n", " "])
def test_long_prose_is_recognised_from_its_start(end):
    assert seconds(f"It was 5 past 9, and the shop (the old one) was shut.{end}".encode() * 380_000) < 1


@pytest.mark.parametrize(
    "start", ["", "low 5\nnew 6\n" * 200, "a,b,5\n" * 300, "[('a', 5), ('b', 6), "], ids=len
)
@pytest.mark.parametrize(
    "piece", ["a", "1", " ", "-", '"', ',"', "\\'", "(", "a ", "1,", "“", "#", "a:1", "|"]
)
def test_one_long_line_takes_linear_time(start, piece):
    assert seconds(start + "x" * (piece == " ") + piece * 60_000 + "x 5", "counts") < 3


def test_both_languages_have_the_same_messages():
    def placeholders(messages):
        return {code: set(re.findall(r"\{.*?\}", text)) for code, text in messages.items()}

    english = tomllib.loads((ROOT / "tokenizer/messages/reading.toml").read_text("utf-8"))
    korean = tomllib.loads((ROOT / "mergelab/locales/ko/errors-reading.toml").read_text("utf-8"))
    assert placeholders(english) == placeholders(korean["error"])
