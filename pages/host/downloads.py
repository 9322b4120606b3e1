"""The downloads in the Share menu. A file is made only when its button is pressed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from mergelab import saving
from mergelab.i18n import explain, h, t
from mergelab.identity import identity
from mergelab.portable.single_file import document
from mergelab.run import AnyRun, PruningRun
from mergelab.views.html import el
from mergelab.views.scenes import Scene
from pages.host.header import share_menu
from pages.host.jobs import Task, joined
from pages.host.runs import wait
from pages.host.session import current
from tokenizer import limits, logfile
from tokenizer.errors import InputError
from tokenizer.export import FORMATS, export, markdown, pruning_tables, refusal, spreadsheet
from tokenizer.unigram.log import COLUMNS

#: A file of up to this many steps is made sooner than a worker could start.
QUICK_STEPS = 30


def menu(run: AnyRun) -> None:
    if (place := share_menu()) is None:  # asking each format whether it can hold this run takes time
        return
    with place:
        saved_run(run, t("download.json"))
        headings = _headings(run)
        for name, form in FORMATS.items():
            problem = refusal(run.log, name)
            st.download_button(
                t(f"download.{name.replace('.', '_')}"),
                partial(export, run.log, name, headings),
                form.filename,
                form.mime,
                on_click="ignore",
                disabled=problem is not None,
                width="stretch",
            )
            if problem:
                st.html(el("p.help", explain(problem)))


def _headings(run: AnyRun) -> dict[str, str]:
    if isinstance(run, PruningRun):
        return {name: t(f"pruning.table.{name}") for name in (*COLUMNS, *pruning_tables.ROUND_COLUMNS)}
    return {name: t(f"table.{name}") for name in (*spreadsheet.COLUMNS, *markdown.COLUMNS)}


def saved_run(run: AnyRun, label: str) -> None:
    """A button cannot explain a failure, so a run that may be too large to save is tried beforehand."""
    problem = None
    if saving.may_be_too_large(run.log):
        task = Task(f"save {run.key}", saving.refusal, (run.log,), run.recipe.source.light)
        try:
            (problem,) = wait([task], "progress.working")
        except InputError as error:
            problem = error
    st.download_button(
        label,
        partial(logfile.to_json, run.log),
        "mergelab-run.json",
        "application/json",
        on_click="ignore",
        disabled=problem is not None,
        width="stretch",
    )
    if problem:
        st.html(el("p.help", explain(problem)))


def replay(scene: Scene, about: Sequence[AnyRun]) -> None:
    """The scene on screen as one HTML file. It stands first in the menu, under Copy link."""
    if (place := share_menu("replay")) is None:
        return
    page = current().page
    runs = list(about) or [
        each for name, each in vars(scene).items() if isinstance(each, AnyRun) and name != "plain"
    ]
    topic = "compare" if page == "compare" else runs[0].algorithm if runs and not about else "trace"
    fresh = replace(scene, live=False)  # without what the scene has cached, so that a worker can take it
    task = Task(
        f"file {fresh.identity} {identity(runs)}", document, (fresh, topic, runs), scene.steps <= QUICK_STEPS
    )
    note, too_long = h("file.download_help"), False
    try:
        limits.check("file_steps", scene.steps)
    except InputError as error:
        note, too_long = explain(error), True
    with place:
        st.download_button(
            t("file.download"),
            partial(_made, task),
            f"mergelab-{page}-{scene.language}.html",
            "text/html",
            on_click="ignore",
            disabled=too_long,
            width="stretch",
        )
        st.html(el("p.help", note))


def _made(task: Task[str]) -> str:
    with joined(task) as job:
        job.done.wait()
        return job.result()
