"""Merges: which pair merges next, and why?"""

import streamlit as st

from mergelab.i18n import t
from mergelab.views import watch
from mergelab.views.merges.scene import MergesScene
from pages.host import downloads, notices, overruling, settings_menu, toolbar
from pages.host.player import play
from pages.host.view import current
from pages.parts.merges import log_table
from tokenizer import limits


def render() -> None:
    view = current()
    with toolbar.row():
        toolbar.corpus_picker()
        toolbar.algorithm_picker()
        settings_menu.menu()
        st.space("stretch")
        if not view.picked:
            st.page_link(
                st.session_state["links"]["lessons"], label=t("start.lessons"), icon=":material/school:"
            )
        tail = st.container(horizontal=True, width="content", vertical_alignment="center", gap="xsmall")
    with notices.area():
        (run,) = overruling.train(view.recipe())
        plain = overruling.unforced(run)
        toolbar.provenance(run)
    with tail:
        downloads.menu(run)

    watched = watch.text(run, view.given("text"))
    actions = {
        **overruling.actions(run),
        "text": lambda text: view.set("text", text),
        "further": _train_further,
    }
    play(MergesScene(run, watched, plain), actions=actions, inputs={"text": watched})
    log_table.show(run)


def _train_further(merges: str) -> None:
    current().change(merges=min(max(10, 2 * int(merges)), limits.limit("merges")), vocab_size=None)
