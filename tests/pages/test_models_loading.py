"""Which of the chosen models are shown, and what is said of the others."""

import pytest
import streamlit as st

from pages.parts.models import loading
from tokenizer.errors import InputError
from tokenizer.real import hub

CACHED = [f"cached/model{number}" for number in range(7)]


@pytest.fixture(autouse=True)
def visitor(monkeypatch):
    monkeypatch.setattr(st, "session_state", {})
    monkeypatch.setattr(hub, "cached", lambda name: b"e s\n" if name in CACHED else None)


def test_only_models_that_open_count_and_none_goes_without_a_word():
    found = loading.fetch(["bad name", "not/downloaded", "(file)", *CACHED])
    assert [each.name for each in found.shown] == CACHED[:6]
    assert (list(found.failed), found.waiting) == (["bad name"], ["not/downloaded"])
    assert (found.crowded, found.file_missing) == (CACHED[6:], True)


def test_a_mistyped_name_is_never_chosen():
    with pytest.raises(InputError):
        loading.add("gpt2, bert")
    loading.add(f"https://huggingface.co/{CACHED[0]}")
    assert loading.chosen() == ["gpt2", "bert", CACHED[0]]


def test_a_file_that_does_not_open_leaves_the_last_one():
    loading.take_upload("codes", b"e s\n")
    with pytest.raises(InputError):
        loading.take_upload("empty", b"")
    assert [each.title for each in loading.fetch(["(file)"]).shown] == ["codes"]
