"""A choice made for one family of algorithms neither breaks nor changes the other's run."""

import pytest

from mergelab import app
from mergelab.state import address, changes
from mergelab.state.state import State


def opened(query, page="merges"):
    return app.opened(State(), page, query)


def test_each_family_reads_only_its_own_settings():
    state = opened(
        "corpus=hug&tie=largest&min_count=2&em_steps=3&whole_words=true&prune_share=0.1&seed_size=12"
    )
    assert state.recipe() == opened("corpus=hug&tie=largest&min_count=2").recipe()
    state = changes.choose_settings(state, algorithm="unigram")
    settings = state.recipe().settings
    assert (settings.em_steps, settings.whole_words, settings.prune_share) == (3, True, 0.1)
    assert (settings.seed_size, settings.tie, settings.min_count) == (12, "first", 1)
    assert opened(address.write(state)[0]).recipe() == state.recipe()
    assert state.recipe().but(algorithm="bpe").settings.em_steps == 2
    assert not state.notices


def test_overrules_stay_with_their_run_and_a_link_cannot_force_unigram():
    state = opened("corpus=love&force=1+o+v")
    state = changes.choose_settings(state, algorithm="unigram")
    assert state.recipe().settings.force == ()
    assert state.recipe(algorithm="bpe").settings.force
    linked = opened("corpus=love&algorithm=unigram&force=1+o+v")
    assert linked.recipe() == state.recipe()
    assert [error.code for error in linked.notices] == ["setting_meaningless"]


@pytest.mark.parametrize("page", ["compare", "check", "practice", "models", "segment", "vocabulary"])
def test_a_page_of_merges_shows_bpe_and_keeps_the_choice(page):
    state = opened("corpus=hug&algorithm=unigram&em_steps=1", page)
    assert state.recipe() == opened("corpus=hug", page).recipe()
    state = changes.turn_to(state, "merges")
    assert (state.algorithm, state.recipe().settings.em_steps) == ("unigram", 1)


def test_the_preset_in_a_link():
    settings = opened("corpus=paragraph&preset=hf_course_unigram").recipe().settings
    assert (settings.algorithm, settings.em_steps, settings.prune_share) == ("unigram", 0, 0)
