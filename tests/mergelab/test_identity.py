from dataclasses import FrozenInstanceError

import pytest

from mergelab.i18n import speaking, t
from mergelab.identity import identity, remembered
from mergelab.screens.compare.judges import JudgesScene
from mergelab.teaching.lessons.scenes import LessonMerges


def test_scenes_that_differ_in_any_field_differ(run_of):
    run = run_of("love")
    scenes = [
        LessonMerges(run, beside="candidates"),
        LessonMerges(run, beside="tokens"),
        LessonMerges(run, "glove", beside="tokens"),
        LessonMerges(run, beside="tokens", language="ko"),
        LessonMerges(run, beside="tokens", live=True),
        JudgesScene(run, "wordpiece", []),
        JudgesScene(
            run_of("love", min_count=1), "wordpiece", []
        ),  # the judge's minimum is no longer automatic
    ]
    assert len({scene.identity for scene in scenes}) == len(scenes)
    assert LessonMerges(run_of("love"), beside="candidates").identity == scenes[0].identity


def test_a_scene_can_hold_nothing_outside_its_identity(run_of):
    with pytest.raises(FrozenInstanceError):
        LessonMerges(run_of("love"), beside="tokens").extra = 1
    with pytest.raises(TypeError, match="no identity"):
        identity([object()])


def test_a_remembered_view_is_kept_for_its_arguments_and_language():
    made = []
    view = remembered(8)(lambda key: made.append(key) or t(key))
    with speaking("ko"):
        korean = view("page.merges")
    assert (view("page.merges"), view("page.merges"), korean, len(made)) == ("Merges", "Merges", "병합", 2)
