"""Trained runs for the pages, with a progress bar while they wait."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from hashlib import sha256
from typing import TypeVar

import streamlit as st

from mergelab import recipes
from mergelab.i18n import t
from mergelab.recipes import Curves, Recipe, Trained
from mergelab.run import AnyRun, Run, run_of
from mergelab.views.html import Html
from mergelab.views.scenes import Board
from pages.host.jobs import Job, Task, joined
from pages.host.mount import board
from pages.host.session import current
from tokenizer.errors import InputError

T = TypeVar("T")

POLL_SECONDS = 0.3


def training(recipe: Recipe) -> Task[Trained]:
    return Task(f"train {recipe.key}", recipes.train, (recipe,), recipe.source.light)


def measuring(recipe: Recipe, text: str = "") -> Task[Curves]:
    key = f"curves {recipe.key} {sha256(text.encode(errors='replace')).hexdigest()}"
    light = recipe.source.light and len(text) <= recipes.LIGHT_BYTES
    return Task(key, recipes.measure, (recipe, text), light)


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


def preview(
    tasks: Sequence[Task[T]],
    draw: Callable[[list[T | None]], Html | Board],
    message: str = "progress.training",
) -> None:
    """Wait for the tasks, and meanwhile draw those that are ready, from when the first one is.

    The page then asks for them as usual, and so learns of any error.
    """
    bar, place, drawn = st.empty(), st.empty(), 0
    began = time.monotonic()
    with ExitStack() as stack, suppress(InputError):
        jobs = [stack.enter_context(joined(tasks[0]))]  # alone, so that something is seen sooner
        while not jobs[0].done.wait(POLL_SECONDS):
            bar.progress(*_status(jobs, message, len(tasks)))
        jobs[0].result()
        jobs += [stack.enter_context(joined(task)) for task in tasks[1:]]
        while pending := [job for job in jobs if not job.done.is_set()]:
            if time.monotonic() > began + POLL_SECONDS:  # what is ready at once needs no preview
                bar.progress(*_status(jobs, message))
                ready = [job.result() if job.done.is_set() else None for job in jobs]
                count = sum(each is not None for each in ready)
                if count > drawn and not current().presenting:  # a room is asked before it is shown
                    drawn = count
                    with place.container(key=f"early_{count}"):
                        board(f"ready_{count}", draw(ready))
            pending[0].done.wait(POLL_SECONDS)
    bar.empty()
    if drawn:
        place.empty()


def _status(jobs: Sequence[Job[T]], message: str, of: int = 0) -> tuple[float, str]:
    """`of` counts those that are yet to be started too."""
    share = sum(map(_share_done, jobs)) / (of or len(jobs))
    queued = {job.queued for job in jobs if not job.done.is_set()} == {True}
    return share, t("progress.queued" if queued else message, percent=int(100 * share))


def _share_done(job: Job[T]) -> float:
    done, total = job.progress
    return 1.0 if job.done.is_set() else min(1.0, done / max(total, 1))
