"""As the server starts: says where it is, and gets a worker, Vega and `everyday` ready."""

import threading
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from itertools import zip_longest
from typing import Any

import streamlit as st

from mergelab.run import training
from mergelab.screens.segment import trained_page
from mergelab.screens.vocabulary.screen import measuring
from mergelab.state.state import State
from mergelab.work import Task
from pages.host import jobs
from pages.host.routes import vega_script
from tokenizer.errors import InputError


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    if st.get_option("logger.hideWelcomeMessage"):
        print(f"MergeLab is at {_address()}  (Ctrl+C stops it)", flush=True)
    for work in (vega_script, _train_everyday):
        threading.Thread(target=work, daemon=True).start()
    yield
    jobs.pool.stop()


def _address() -> str:
    """Only the running server knows all that flags, the environment and config files have set."""
    host, port, path = (st.get_option(f"server.{name}") for name in ("address", "port", "baseUrlPath"))
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    base = f"/{path.strip('/')}/" if path.strip("/") else ""
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}{base}"


def _train_everyday() -> None:
    """What Merges, Segment and Vocabulary open on, starting with what each shows first."""
    with suppress(InputError):  # lowered limits: the page will say so
        rows = map(training, trained_page.recipes(State("segment")).values())
        pairs = zip_longest(rows, measuring(State("vocabulary")))
        tasks: list[Task[Any]] = [task for pair in pairs for task in pair if task]
        first = [training(State().recipe()), *tasks[:2]]
        for batch in (first, *([task] for task in tasks[2:])):  # then one at a time, to leave a core free
            with ExitStack() as stack:
                for job in [stack.enter_context(jobs.joined(task)) for task in batch]:
                    job.done.wait()
    jobs.pool.warm()
