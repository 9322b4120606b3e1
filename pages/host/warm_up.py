"""As the server starts: says where it is, and gets Vega and `everyday` ready, so that nobody need wait."""

import threading
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from itertools import zip_longest
from typing import Any

import streamlit as st

from mergelab.views.segment import lineup
from pages.host import runs
from pages.host.jobs import Task, joined, stop_all
from pages.host.routes import vega_script
from pages.host.view import View
from tokenizer.algorithms import ALGORITHMS
from tokenizer.errors import InputError


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    if st.get_option("logger.hideWelcomeMessage"):
        print(f"MergeLab is at {_address()}  (Ctrl+C stops it)", flush=True)
    for work in (vega_script, _train_everyday):
        threading.Thread(target=work, daemon=True).start()
    yield
    stop_all()


def _address() -> str:
    """Only the running server knows all that flags, the environment and config files have set."""
    host, port, path = (st.get_option(f"server.{name}") for name in ("address", "port", "baseUrlPath"))
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    base = f"/{path.strip('/')}/" if path.strip("/") else ""
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}{base}"


def _train_everyday() -> None:
    """What Segment and Vocabulary open on, starting with what each shows first. Later starts only read it."""
    with suppress(InputError):  # lowered limits: the page will say so
        rows = map(runs.training, lineup.recipes(View(page="segment").recipe))
        recipe = View(page="vocabulary").recipe
        curves = (runs.measuring(recipe(algorithm=name)) for name in ALGORITHMS)
        tasks: list[Task[Any]] = [task for pair in zip_longest(rows, curves) for task in pair if task]
        for batch in (tasks[:2], *([task] for task in tasks[2:])):  # then one at a time, to leave a core free
            with ExitStack() as stack:
                for job in [stack.enter_context(joined(task)) for task in batch]:
                    job.done.wait()
                    job.result()
