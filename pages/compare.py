"""Compare: why does WordPiece choose differently from BPE?"""

import streamlit as st

from mergelab.views import watch
from mergelab.views.compare.judges import JudgesScene
from mergelab.views.compare.two_runs import TwoRunsScene
from mergelab.views.scenes import Scene
from pages.host import notices, overruling, settings_menu, toolbar
from pages.host.player import play
from pages.host.session import current
from pages.parts.check import entry
from pages.parts.compare import about_wordpiece, controls, rivals
from tokenizer.algorithms import PRUNING


def render() -> None:
    view = current()
    if view.get("homework"):
        entry.take_over(view)
        st.rerun()
    shown, rival = controls.shown(), controls.rival()
    with toolbar.row("compare" if shown == "judges" else shown):
        toolbar.corpus_picker(width=235)
        controls.pickers()
        settings_menu.menu(beside=PRUNING if shown == "rivals" else ())
    if shown == "rivals":
        rivals.show()
        return
    with notices.area():
        others = [view.recipe(algorithm=rival, force=())] if shown == "runs" else []
        run, *other = overruling.train(*others)
        plain, watched = overruling.unforced(run), watch.text(run, view.given("text"))
        scene: Scene
        if other:
            scene = TwoRunsScene(run, other[0], watched, plain)
        else:
            scene = JudgesScene(run, rival, controls.differing_steps(run, rival), plain)
        toolbar.provenance(run)

    actions = {
        **overruling.actions(run),
        "text": lambda text: view.set("text", text),
        "reference": controls.show_reference,
    }
    play(scene, actions=actions, inputs={"text": watched}, start=view.start(view.run_key()))
    with st.container(key="unpresented_notes", gap="xsmall"):
        st.html(controls.conventions(run))
        about_wordpiece.show(run)
