"""What the Compare page lets the user choose, and the line that says what both sides share."""

from collections.abc import Callable

import streamlit as st

from mergelab.i18n import h, t
from mergelab.recipes import Source
from mergelab.run import Run
from mergelab.views.compare.judges import REFERENCE_STEP
from mergelab.views.html import action, el, join
from pages.host import runs
from pages.host.jobs import Task
from pages.host.mount import board
from pages.host.session import bound, current
from pages.host.toolbar import algorithm_names, switch
from tokenizer.algorithms import MERGING
from tokenizer.merging.judging import disagreements

VIEWS = ("judges", "runs")


def view_picker() -> str:
    return switch("view", {name: t(f"compare.view.{name}") for name in VIEWS}, t("compare.view.label"))


def rival_picker() -> str:
    """Two pickers. Choosing the other side's algorithm swaps the sides."""
    view = current()
    leader = view.algorithm
    if view.get("against") == leader:
        view.set("against", None)
    rival = view.choice("against", [name for name in MERGING if name != leader])

    def pair_up(first: str, second: str) -> None:
        view.change(algorithm=first)
        view.set("against", second)

    _picker("follow", leader, lambda name: pair_up(name, leader if name == rival else rival))
    _picker("against", rival, lambda name: pair_up(rival if name == leader else leader, name))
    return rival


def _picker(side: str, value: str, changed: Callable[[str], None]) -> None:
    names = {name: t(f"compare.{side}", name=label) for name, label in algorithm_names().items()}
    st.selectbox(
        t(f"compare.{side}_label"),
        list(names),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        filter_mode=None,
        width=178,
        **bound(side, value, changed),
    )


def conventions(run: Run, rival: str) -> None:
    settings = run.log.settings
    values = {
        "split": settings.split,
        "unit": settings.unit,
        "marker": settings.word_marker,
        "tie": settings.tie,
    }
    shared = [
        h(f"compare.shared.{name}", value=t(f"settings.{name}.{value}")) for name, value in values.items()
    ]
    floors = {run.algorithm: settings.min_count, rival: run.min_count(rival)}
    shared += [
        h("compare.shared.floor", name=t(f"algorithm.{name}"), least=least)
        for name, least in floors.items()
        if least > 1
    ]
    reference = action("button.link", "reference", "", t("compare.reference"))
    line = el(
        "p.provenance.spread", el("span", h("compare.shared.intro"), " ", join(shared, " · ")), reference
    )
    board("conventions", line, {"reference": _show_reference})


def differing_steps(run: Run, rival: str) -> list[int]:
    least = run.min_count(rival)
    task = Task(
        f"judge {run.key} {rival} {least}", disagreements, (run.log, rival, least), run.recipe.source.light
    )
    return runs.wait([task], "progress.working")[0]


def _show_reference(_: str) -> None:
    current().look_at("compare", Source("classic"), {}, REFERENCE_STEP)
