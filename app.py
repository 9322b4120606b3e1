"""MergeLab's pages. Start it with `mergelab` or `streamlit run app.py`."""

import streamlit as st

from pages import check, compare, lessons, merges, models, practice, segment, vocabulary
from pages.host import routes, shell, warm_up


def main() -> None:
    shell.run(
        {
            "merges": merges.render,
            "compare": compare.render,
            "segment": segment.render,
            "vocabulary": vocabulary.render,
            "models": models.render,
            "lessons": lessons.render,
            "practice": practice.render,
            "check": check.render,
        }
    )


app = st.App(main, routes=routes.ROUTES, lifespan=warm_up.lifespan)
