"""What the Compare page lets the user choose, and what both sides share."""

from itertools import permutations
from typing import Any

import streamlit as st

from mergelab.i18n import h, t
from mergelab.recipes import Source
from mergelab.run import Run
from mergelab.views.compare.judges import REFERENCE_STEP
from mergelab.views.html import Html, el
from pages.host import runs
from pages.host.jobs import Task
from pages.host.session import bound, current
from tokenizer.algorithms import MERGING
from tokenizer.merging.judging import disagreements

VIEWS = ("judges", "runs", "rivals")


def shown() -> str:
    view = current()
    return view.choice("view", VIEWS, "rivals" if view.prunes else None)


def rival() -> str:
    view = current()
    if view.get("against") == view.algorithm:
        view.set("against", None)
    return view.choice("against", [name for name in MERGING if name != view.algorithm])


def pickers() -> None:
    """The view and the two algorithms. On a phone they fold into one menu."""
    view = current()
    views = {name: t(f"compare.view.{name}") for name in VIEWS}
    sides = {
        f"{first} {second}": t(
            "compare.sides", first=t(f"algorithm.{first}"), second=t(f"algorithm.{second}")
        )
        for first, second in permutations(MERGING, 2)
    }

    def of_view(width: str) -> dict[str, Any]:
        shared = {"label": t("compare.view.label"), "options": list(views), "format_func": views.__getitem__}
        return shared | bound(f"{width}_view", shown(), lambda name: view.choose("view", name))

    def of_sides(width: str) -> dict[str, Any]:
        shared = {"label": t("compare.sides_label"), "options": list(sides), "format_func": sides.__getitem__}
        return shared | bound(f"{width}_sides", f"{view.algorithm} {rival()}", _pair_up)

    st.segmented_control(required=True, label_visibility="collapsed", **of_view("wide"))
    paired = shown() != "rivals"  # that view's two algorithms are fixed
    if paired:
        st.selectbox(filter_mode=None, width=215, label_visibility="collapsed", **of_sides("wide"))
    with st.popover(views[shown()], key="compare_menu"):
        st.radio(**of_view("folded"))
        if paired:
            st.radio(**of_sides("folded"))


def _pair_up(sides: str) -> None:
    view, (first, second) = current(), sides.split()
    view.change(algorithm=first)
    view.set("against", second)


def conventions(run: Run) -> Html:
    settings = run.log.settings
    values = {"split": settings.split, "unit": settings.unit, "marker": settings.word_marker}
    shared = [
        el("li", t(f"settings.{name}.label"), ": ", el("b", t(f"settings.{name}.{value}")))
        for name, value in (values | {"tie": settings.tie}).items()
    ]
    title = el("summary", t("compare.shared"))
    return el("details.fold", title, el("p", h("compare.shared_why")), el("ul", shared))


def differing_steps(run: Run, rival: str) -> list[int]:
    least = run.min_count(rival)
    task = Task(
        f"judge {run.key} {rival} {least}", disagreements, (run.log, rival, least), run.recipe.source.light
    )
    return runs.wait([task], "progress.working")[0]


def show_reference(_: str) -> None:
    current().look_at("compare", Source("classic"), {}, REFERENCE_STEP)
