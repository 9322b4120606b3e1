"""Real models: is this what GPT-2 and BERT really do?"""

import streamlit as st

from mergelab.i18n import t
from mergelab.views.models import overview
from pages.host import notices, runs, toolbar
from pages.host.mount import board, text_box
from pages.host.session import current
from pages.parts.models import details, loading, picker

SAMPLE = "Unbelievably brutalist 한글"


def render() -> None:
    view = current()
    with toolbar.row():
        picker.picker()
        st.space("stretch")
        toolbar.corpus_picker()
    with notices.area():
        models = loading.fetch(loading.chosen())
        picker.status([each.name for each in models])
        (run,) = runs.train(view.recipe())

    text = view.get("text", SAMPLE)
    text_box("text", text, t("segment.box"), rows=1)
    explained = [(each, each.model.explain(text)) for each in models]
    chosen = next(
        (pair for pair in explained if pair[0].name == view.get("model")), explained[0] if explained else None
    )
    actions = {"model": lambda name: view.choose("model", name), "remove": picker.remove}
    board("comparison", overview.comparison(explained, chosen[0] if chosen else None, run, text), actions)
    if chosen:
        details.show(models, *chosen, run, text)
