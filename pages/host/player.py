"""Puts the player on the page."""

from collections.abc import Sequence

import streamlit as st

from mergelab.run import AnyRun
from mergelab.views import scenes
from mergelab.views.player import player_data
from pages.host import downloads, frames
from pages.host.mount import Actions, mount
from pages.host.routes import SCENES
from pages.host.session import current
from pages.host.view import Start
from tokenizer.errors import InputError


def play(
    scene: scenes.Scene,
    *,
    actions: Actions | None = None,
    inputs: dict[str, str] | None = None,
    start: Start | None = None,
    about: Sequence[AnyRun] = (),
    as_file: bool = True,
) -> None:
    """Show a scene. Each scene has its own step, unless `start` ties it to a run's.

    A scene that holds no run says in `about` which it is from, for its file to name and credit.
    Without `as_file`, Share offers no file of it.
    """
    view = current()
    st.session_state["scene"] = scene = frames.publish(scene)
    start = start or view.start(scene.identity)
    if start.unchecked and start.step > scene.steps:
        view.notices.append(InputError("bad_step", step=start.step, last=scene.steps))
    start.unchecked = False
    data = player_data(scene) | {
        "frames": f"{SCENES}{frames.id_of(scene)}/",
        "window": scene.window,
        "start": {"step": start.step, "order": start.order},
        "inputs": inputs or {},
    }
    if as_file:
        downloads.replay(scene, about)
    mount("player", f"player_{view.page}", data, actions)
