import base64
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mergelab import links
from mergelab.recipes import CUSTOM, Source
from pages.host import address
from pages.host.view import View
from tests.links import VERSION_1_LINK
from tokenizer import Corpus
from tokenizer.settings import Forced


def opened(query):
    view = View(page="merges")
    address.read(query, view)
    return view


def test_a_version_1_link_opens():
    view = opened(VERSION_1_LINK)
    assert view.source.corpus().content == {"학교": 6, "학교에": 4, "학생": 5}
    assert view.options == {
        "algorithm": "wordpiece",
        "marker": "none",
        "merges": 3,
    }
    assert view.recipe().settings.force == (Forced(1, "학", "생"),)
    assert (view.start(view.run_key()).step, view.language, view.get("text"), view.notices) == (
        2,
        "ko",
        "학생에",
        [],
    )


@given(
    st.one_of(
        st.text(max_size=200), st.binary(max_size=200), st.just(Corpus({" a": 2}, prepared=("gpt2", False)))
    ),
    st.text(max_size=50),
)
def test_a_view_survives_its_address(data, text):
    options = {
        "lowercase": False,
        "min_gain": 2.5e-07,
        "tie": "oldest",
    }
    view = View("ko", True, "merges", Source(CUSTOM, data, "text"), options)
    view.set("text", text)
    view.overrule(force := (Forced(2, "<0x20>", "&+"),))
    query, left_out = address.write(view)
    again = opened(query)
    assert (left_out, again.notices) == ([], [])
    assert (again.source, again.settings(), again.kept().force, again.get("text"), again.large_type) == (
        view.source,
        options,
        force,
        text,
        True,
    )


def test_what_does_not_fit_is_left_out_by_name():
    view = View(page="merges", picked=Source(CUSTOM, " ".join(str(n**5) for n in range(3000))))
    view.set("text", "한" * 2000)
    query, left_out = address.write(view)
    assert query == f"corpus=custom&lang=en&digest={view.source.key[:10]}"
    assert sorted(left_out) == ["data", "text"]
    assert opened(query).awaited.why.code == "link_without_corpus"


def test_a_link_cut_anywhere_never_gives_a_wrong_corpus():
    whole = opened(VERSION_1_LINK).source
    for end in range(VERSION_1_LINK.index("corpus=") + 8, len(VERSION_1_LINK)):
        view = opened(VERSION_1_LINK[:end])
        assert view.source == whole or (view.source.name == "classic" and (view.notices or view.awaited))
        assert view.source == whole or not view.kept().force


def test_a_link_cannot_unpack_to_much():
    bomb = base64.urlsafe_b64encode(zlib.compress(b"t" + b"a" * 5_000_000)).decode()
    assert opened(f"corpus=custom&data={bomb}").awaited.why.code == "link_too_large"
    largest = Source(CUSTOM, "a" * (links.MOST_UNPACKED_BYTES - 1))
    assert links.unpacked(links.packed(largest)) == largest.data


def test_a_link_keeps_a_files_encoding_and_a_saved_runs_credit_and_limit():
    saved = Corpus({"a": 2}, prepared=("whitespace", False), credit="By 김", token_limit=5)
    for source in (Source(CUSTOM, "ağaç".encode("cp1254"), encoding="Windows-1254"), Source(CUSTOM, saved)):
        again = opened(address.write(View(page="merges", picked=source))[0]).source
        assert (again, again.key) == (source, source.key)
    endless = links.packed(Source(CUSTOM, replace(saved, token_limit=10**15)))
    assert opened(f"data={endless}").awaited.why.code == "link_damaged"


@pytest.mark.parametrize(
    "bad",
    [
        "step=-1",
        "lang=fr",
        "corpus=../x",
        "merges=ten",
        "merges=99999",
        "min_gain=inf",
        "force=x",
        "lowercase=maybe",
        "min_count=" + "9" * 30,
    ],
)
def test_a_bad_parameter_is_skipped_with_a_notice(bad):
    view = opened(f"{bad}&tie=largest")
    assert (len(view.notices), view.options, view.picked) == (1, {"tie": "largest"}, None)
