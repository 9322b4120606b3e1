"""Measures the curves, on held-out words or on a pasted text."""

import streamlit as st

from mergelab.i18n import t
from mergelab.recipes import Curves
from mergelab.views.vocabulary.curves import plots
from pages.host import notices, runs
from pages.host.jobs import Task
from pages.host.mount import board
from pages.host.session import bound_param, current
from tokenizer import limits
from tokenizer.algorithms import MERGING, PRUNING
from tokenizer.errors import InputError


def show() -> None:
    view, place = current(), st.container(gap="xsmall")
    text = view.get("text")
    with st.expander(t("curve.own"), expanded=bool(text), type="compact", key="unpresented_own"):
        st.text_area(t("curve.own_label"), height=100, **bound_param("text", text))
    limits.check("text_chars", len(text))
    with place:
        runs.preview(
            [_task(name, text.strip()) for name in (*MERGING, *PRUNING)],
            lambda ready: plots([each for each in ready if each], own=bool(text.strip()), whole=False),
            "progress.working",
        )
        results = _measured(text.strip())
        board("curves", plots(results, own=bool(text.strip())))


def _measured(text: str) -> list[Curves]:
    """What only Unigram refuses must not take the other curves away."""
    merging, pruning = ([_task(name, text) for name in family] for family in (MERGING, PRUNING))
    try:
        return runs.wait(merging + pruning, "progress.working")
    except InputError as error:
        results = runs.wait(merging, "progress.working")
        notices.left_out(PRUNING[0], error)
        return results


def _task(algorithm: str, text: str) -> Task[Curves]:
    return runs.measuring(current().recipe(algorithm=algorithm, force=()), text)
