"""Trained runs for the pages, with a progress bar while they wait."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import TypeVar

import streamlit as st

from mergelab import recipes
from mergelab.i18n import t
from mergelab.recipes import Recipe, Trained
from mergelab.run import AnyRun, Run, run_of
from pages.host.jobs import Job, Task, joined

T = TypeVar("T")

POLL_SECONDS = 0.3


def training(recipe: Recipe) -> Task[Trained]:
    return Task(f"train {recipe.key}", recipes.train, (recipe,), recipe.source.light)


def train(*wanted: Recipe) -> list[Run]:
    done = wait([training(recipe) for recipe in wanted])
    return [Run.of(recipe, each) for recipe, each in zip(wanted, done, strict=True)]


def train_any(*wanted: Recipe) -> list[AnyRun]:
    """The same, for a page that can also show pruning."""
    done = wait([training(recipe) for recipe in wanted])
    return [run_of(recipe, each) for recipe, each in zip(wanted, done, strict=True)]


def wait(tasks: Sequence[Task[T]], message: str = "progress.training") -> list[T]:
    """Each update of the bar lets Streamlit interrupt for a changed setting, which abandons the jobs."""
    bar = st.empty()
    with ExitStack() as stack:
        jobs = [stack.enter_context(joined(task)) for task in tasks]
        for job in jobs:
            while not job.done.wait(POLL_SECONDS):
                bar.progress(*_status(jobs, message))
    bar.empty()
    return [job.result() for job in jobs]


def _status(jobs: Sequence[Job[T]], message: str) -> tuple[float, str]:
    share = sum(map(_share_done, jobs)) / len(jobs)
    queued = all(job.queued for job in jobs if not job.done.is_set()) and share < 1
    return share, t("progress.queued" if queued else message, percent=int(100 * share))


def _share_done(job: Job[T]) -> float:
    done, total = job.progress
    return 1.0 if job.done.is_set() else min(1.0, done / max(total, 1))
