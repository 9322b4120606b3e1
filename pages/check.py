"""Check: are my merges right, and if not, why?"""

import streamlit as st

from pages.host import notices, runs, settings_menu, toolbar
from pages.host.session import current
from pages.parts.check import entry, result


def render() -> None:
    with toolbar.row():
        toolbar.corpus_picker(width=250)
        toolbar.algorithm_picker()
        settings_menu.menu(usual_length=False)
    above = notices.area()
    with st.container(key="check"):
        left, right = st.columns([1, 2.3], gap="medium")
    # The list is drawn first, so that no error in the settings can take it off the screen.
    with left.container(key="unpresented_entry", gap="xsmall"):
        settings_menu.preset_picker("course")
        given, strict = entry.merges(), entry.strict()
    with above:
        (start,) = runs.train(current().recipe(merges=0, force=()))
        toolbar.provenance(start)
    with right.container(gap="xsmall"):
        result.show(start, given, strict=strict)
