import base64
import json

import pytest

from mergelab.recipes import CUSTOM, Source
from pages.host import address, keeping
from pages.host.view import Upload, View
from tokenizer import Corpus
from tokenizer.settings import Forced

LARGE = Source(CUSTOM, " ".join(str(n**5) for n in range(3000)))
FORCE = (Forced(1, "1", "2"),)


def working_on(source):
    view = View(page="merges")
    view.pick(source)
    view.change(tie="largest")
    view.overrule(FORCE)
    return view


def after_a_restart(view, link=None, **changes):
    """Does what the browser does."""
    query, kept = address.write(view)[0], keeping.publish(view)
    files = {each: base64.b64encode(keeping.file(view.session, each)).decode() for each in kept["files"]}
    sent = kept | {"files": files, "query": query, "page": view.page, "address": link or f"step=2&{query}"}
    new = View(page=view.page)
    address.read("corpus=hug&marker=start", new)  # the tab's first address
    keeping.restore(new, json.dumps(sent | changes))
    return new


def test_all_that_the_user_brought_comes_back():
    view = working_on(LARGE)
    view.uploads["merges"] = Upload("숙제.txt", b"e s")
    view.set("text", "한" * 2000)
    view.params["segment"]["text"] = "elsewhere"
    view.kept(algorithm="wordpiece").force = (Forced(2, "3", "##4"),)
    new = after_a_restart(view, draft="half typed")
    assert (new.recipe(), new.recipe(algorithm="wordpiece")) == (
        view.recipe(),
        view.recipe(algorithm="wordpiece"),
    )
    assert (new.uploads, new.params, new.draft) == (view.uploads, view.params, "half typed")
    assert (new.start(new.run_key()).step, new.notices, new.offer_to_forget) == (2, [], True)
    assert after_a_restart(view, typed=["text", "unsent"]).get("text") == "unsent"


def test_a_saved_run_that_is_not_on_screen_keeps_its_settings():
    view, saved = View(page="merges"), Source(CUSTOM, Corpus({"12": 2}, prepared=("gpt2", False)))
    view.reopen(saved, {"split": "gpt2", "special_tokens": ("<s>",), "force": FORCE})
    recipe = view.recipe()
    view.pick(Source("love"))
    new = after_a_restart(view)
    assert new.source.name == "love"
    new.pick(new.own)
    assert new.recipe() == recipe


def test_another_link_in_the_same_tab_is_shown_as_it_is():
    view = working_on(Source("classic"))
    view.set("text", "mine")
    new = after_a_restart(view, "corpus=classic&tie=largest", typed=["text", "unsent"])
    assert (new.kept().force, new.given("text")) == ((), None)
    others = address.write(working_on(Source(CUSTOM, LARGE.data + " 12")))[0]
    new = after_a_restart(working_on(LARGE), others)
    assert (new.awaited.why.code, new.own) == ("link_without_corpus", LARGE)


@pytest.mark.parametrize(
    "damage", [{"files": {}}, {"state": "{"}, {"state": "[]"}, {"state": '{"runs": {"a": [[[0]], 1]}}'}]
)
def test_what_cannot_be_restored_is_said_and_the_address_still_holds(damage):
    view = working_on(LARGE)
    view.pick(Source("love"))
    new = after_a_restart(view, **damage)
    assert (new.source.name, [notice.code for notice in new.notices]) == ("love", ["not_restored"])


def test_files_are_given_only_to_their_own_session_and_not_once_forgotten():
    view, other = working_on(LARGE), View()
    (digest,) = keeping.publish(view)["files"]
    assert keeping.publish(other) == {"state": "", "files": []}
    assert keeping.file(view.session, digest)
    assert keeping.file(other.session, digest) is keeping.file("guess", digest) is None
    view.forget()
    assert (keeping.publish(view), keeping.file(view.session, digest)) == (keeping.publish(other), None)


def test_a_link_that_lacks_its_corpus_keeps_its_run_until_that_is_supplied():
    sender = working_on(Source(CUSTOM, LARGE.data.encode(), "text", "CP949"))
    view = View(page="merges")
    address.read(f"step=3&{address.write(sender)[0]}", view)
    assert (view.options, view.kept().force, view.start(view.run_key()).step) == ({}, (), 0)

    reloaded = View(page="merges")
    address.read(address.write(view)[0], reloaded)
    query = reloaded.awaited.query
    reloaded.pick(address.read_as_in(query, Source(CUSTOM, sender.source.data)))
    address.read(query, reloaded, supplied=True)
    assert (reloaded.recipe(), reloaded.start(reloaded.run_key()).step) == (sender.recipe(), 3)

    view.reopen(Source(CUSTOM, Corpus({"12": 2}, prepared=("gpt2", False))), {"split": "gpt2"})
    address.read(query, view, supplied=True)
    assert (view.settings(), view.kept().force) == ({"split": "gpt2", "tie": "largest"}, FORCE)
