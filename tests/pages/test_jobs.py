import os
import threading
import time
from unittest.mock import MagicMock

import pytest

from mergelab import recipes
from mergelab.i18n import explain, speaking
from mergelab.recipes import CUSTOM, Recipe, Source
from pages.host import jobs, pool, runs
from pages.host.jobs import Task, joined
from pages.host.view import View
from tokenizer import InputError
from tokenizer.limits import MB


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
    calls = []
    for key in [*range(jobs.CACHE_BYTES // jobs.OVERHEAD_BYTES + 1), 0]:
        result(Task(f"small {key}", lambda number, _: calls.append(number), (key,), light=True))
    assert calls.count(0) == 2


def busy(progress):
    while True:
        progress(os.getpid(), 0)


def greedy(progress):
    hoard = b"x" * (300 * MB)
    return endless(progress), hoard


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_short_job_passes_long_ones_and_the_one_put_back_says_so_and_resumes(monkeypatch):
    monkeypatch.setattr(jobs, "_pool", pool.Pool(lasting=1, spare=1))
    monkeypatch.setattr(pool, "SHORT_SECONDS", 0.5)
    with joined(Task("first", endless, ())) as first:
        until(lambda: first.progress[0])
        worker = first.progress[0]
        with joined(Task("second", busy, ())) as second:
            until(lambda: second.progress[0])
            assert result(Task("short", process_id, ()))
            assert (first.progress[0], first.queued, second.queued) == (worker, False, True)
            with speaking("en"):
                assert runs._status([second], "progress.training")[1].startswith("Waiting for a turn")
                assert runs._status([first, second], "progress.training")[1].startswith("Training")
            first.cancel()
            until(lambda: second.progress[0])
            second.cancel()


def test_a_worker_past_its_memory_cap_is_stopped_with_a_message(monkeypatch):
    monkeypatch.setenv("MERGELAB_MAX_WORKER_BYTES", str(200 * MB))
    with pytest.raises(InputError) as refused:
        result(Task("greedy", greedy, ()))
    with speaking("en"):
        assert "more than the 200 MB of memory" in explain(refused.value)


def test_a_later_start_needs_no_worker_for_a_built_in_corpus(monkeypatch, tmp_path):
    monkeypatch.setenv("MERGELAB_CACHE", str(tmp_path))
    task = runs.training(Recipe.of(Source("korean"), {"merges": 7}))
    trained = result(task).log.events
    jobs._finished.clear()
    monkeypatch.setattr(jobs._pool, "start", lambda _: None)
    assert result(task).log.events == trained
    assert len(trained) == 7


def test_a_preview_draws_what_is_ready_until_all_is(monkeypatch):
    monkeypatch.setattr(runs, "POLL_SECONDS", 0.001)
    monkeypatch.setattr(runs, "st", MagicMock())
    monkeypatch.setattr(runs, "current", View)
    monkeypatch.setattr(runs, "board", lambda *_: None)
    gates, drawn = [threading.Event() for _ in range(3)], []

    def draw(ready):
        drawn.append(ready)
        gates[-len(drawn)].set()

    def gated(number, progress):
        assert gates[number].wait(60)
        return number

    gates[0].set()
    with speaking("en"):
        runs.preview([Task(f"gated {number}", gated, (number,), light=True) for number in range(3)], draw)
    assert drawn[:2] == [[0, None, None], [0, None, 2]]
