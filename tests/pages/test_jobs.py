import os
import time

import pytest

from mergelab import recipes
from mergelab.recipes import CUSTOM, Recipe, Source
from pages.host import jobs
from pages.host.jobs import Task, joined
from tokenizer import InputError


def process_id(progress):
    return os.getpid()


def endless(progress):
    for _ in range(1200):
        progress(os.getpid(), 0)
        time.sleep(0.05)


def crash(progress):
    os._exit(1)


def result(task):
    with joined(task) as job:
        assert job.done.wait(60)
        return job.result()


def test_work_is_done_once_in_another_process():
    task = Task("once", process_id, ())
    with joined(task) as first, joined(task) as second:
        assert first is second
    assert result(task) == result(task) != os.getpid()


def test_a_job_reports_progress_and_is_stopped_when_nobody_waits():
    with joined(Task("endless", endless, ())) as job:
        while not job.progress[0]:
            assert not job.done.wait(0.05)
    assert job.done.wait(30)
    with pytest.raises(InputError):
        job.result()


def test_errors_keep_their_facts_and_a_crash_gets_a_message():
    recipe = Recipe.of(Source(CUSTOM, "low: 5\nlower: 2\nnewest: six"), {})
    with pytest.raises(InputError, match="line 3"):
        result(Task("bad", recipes.train, (recipe,)))
    with pytest.raises(InputError, match="stopped unexpectedly"):
        result(Task("crash", crash, ()))


def test_the_cache_is_bounded():
    runs = []
    for key in [*range(jobs.CACHE_BYTES // jobs.OVERHEAD_BYTES + 1), 0]:
        result(Task(f"small {key}", lambda number, _: runs.append(number), (key,), light=True))
    assert runs.count(0) == 2
