import pytest

from pages.host.mount import obey
from pages.host.view import View
from tokenizer import InputError


def test_only_a_stale_click_is_dropped():
    done = []
    for sent in ({"screen": "old", "value": 1}, {"screen": "new", "value": 2}, {"value": "typed"}):
        obey({"name": "go", **sent}, "new", {"go": done.append}, View())
    assert done == ["2", "typed"]


def test_no_error_of_an_action_is_silenced():
    def refuse(_):
        raise InputError("empty_corpus")

    view = View()
    obey({"name": "go"}, "new", {"go": refuse}, view)
    assert [notice.code for notice in view.notices] == ["empty_corpus"]
    with pytest.raises(IndexError):
        obey({"name": "go"}, "new", {"go": lambda _: [][0]}, view)
