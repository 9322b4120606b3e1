"""A choice made for one family of algorithms neither breaks nor changes the other's run."""

import pytest

from pages.host import address
from pages.host.view import View


def opened(query, page="merges"):
    view = View(page=page)
    address.read(query, view)
    return view


def test_each_family_reads_only_its_own_settings():
    view = opened(
        "corpus=hug&tie=largest&min_count=2&em_steps=3&whole_words=true&prune_share=0.1&seed_size=12"
    )
    assert view.recipe() == opened("corpus=hug&tie=largest&min_count=2").recipe()
    view.change(algorithm="unigram")
    settings = view.recipe().settings
    assert (settings.em_steps, settings.whole_words, settings.prune_share) == (3, True, 0.1)
    assert (settings.seed_size, settings.tie, settings.min_count) == (12, "first", 1)
    assert opened(address.write(view)[0]).recipe() == view.recipe()
    assert view.recipe().but(algorithm="bpe").settings.em_steps == 2
    assert not view.notices


def test_overrules_stay_with_their_run_and_a_link_cannot_force_unigram():
    view = opened("corpus=love&force=1+o+v")
    view.change(algorithm="unigram")
    assert view.recipe().settings.force == ()
    assert view.recipe(algorithm="bpe").settings.force
    linked = opened("corpus=love&algorithm=unigram&force=1+o+v")
    assert linked.recipe() == view.recipe()
    assert [error.code for error in linked.notices] == ["setting_meaningless"]


@pytest.mark.parametrize("page", ["compare", "check", "practice", "models", "segment", "vocabulary"])
def test_a_page_of_merges_shows_bpe_and_keeps_the_choice(page):
    view = opened("corpus=hug&algorithm=unigram&em_steps=1", page)
    assert view.recipe() == opened("corpus=hug", page).recipe()
    view.arrive("merges")
    assert (view.algorithm, view.recipe().settings.em_steps) == ("unigram", 1)


def test_the_preset_in_a_link():
    settings = opened("corpus=paragraph&preset=hf_course_unigram").recipe().settings
    assert (settings.algorithm, settings.em_steps, settings.prune_share) == ("unigram", 0, 0)
