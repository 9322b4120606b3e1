"""Heavy work, done once for everyone who asks, in a process that is stopped when nobody waits for it."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Generic, TypeVar, cast

from cachetools import LRUCache

from tokenizer.errors import InputError
from tokenizer.limits import MB

T = TypeVar("T")

CACHE_BYTES = 320 * MB
#: What a result is reckoned to take beyond its pickled size, in the tables that it builds later.
OVERHEAD_FACTOR, OVERHEAD_BYTES = 3, MB // 2
#: A rerun lets go of a job and takes it up again. Only after this long is it really abandoned.
GRACE_SECONDS = 1.0

APP_FOLDER = Path(__file__).parents[2]

_lock = threading.Lock()
_running: "dict[str, Job[Any]]" = {}
_finished: "LRUCache[str, Job[Any]]" = LRUCache(CACHE_BYTES, getsizeof=lambda job: job.size)
# One more than the cores, so that a short job need not wait for a long one.
_processes = threading.Semaphore(min(4, (os.cpu_count() or 1) + 1))


@dataclass(frozen=True)
class Task(Generic[T]):
    """`function(*arguments, progress)`. Tasks with the same key give the same result."""

    key: str
    function: Callable[..., T]
    arguments: tuple[Any, ...]
    #: Quick enough to run in the server's own process.
    light: bool = False


class Job(Generic[T]):
    def __init__(self, task: Task[T]) -> None:
        self.key = task.key
        self.done = threading.Event()
        self.progress = (0, 0)
        self.size: int = OVERHEAD_BYTES
        self.waiting = 0
        self._outcome: tuple[str, Any] = ("error", InputError("worker_failed"))
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        threading.Thread(target=self._run, args=(task,), daemon=True).start()

    def result(self) -> T:
        kind, value = self._outcome
        if kind == "error":
            raise InputError(value.code, **value.facts)
        return cast(T, value)

    def cancel(self, *, if_abandoned: bool = False) -> None:
        with _lock:
            if self.done.is_set() or (if_abandoned and self.waiting):
                return
            self._cancelled = True
            self._leave_running()
            if self._process:
                self._process.kill()

    def _run(self, task: Task[T]) -> None:
        try:
            if task.light:
                self._outcome = ("result", task.function(*task.arguments, self._report))
                self.size += OVERHEAD_FACTOR * len(pickle.dumps(self._outcome))
            else:
                with _processes:
                    self._run_in_process(task)
        except InputError as error:
            self._outcome = ("error", error.with_traceback(None))
        finally:
            with _lock:
                self._leave_running()
                if self._outcome[0] == "result":
                    self.size = min(self.size, CACHE_BYTES * 3 // 4)  # a giant leaves room for the class's
                    _finished[self.key] = self
                self.done.set()

    def _run_in_process(self, task: Task[T]) -> None:
        with _lock:
            if self._cancelled:
                return
            command = [sys.executable, "-m", "pages.host.worker"]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=APP_FOLDER
            )
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process as process:  # it was killed
            assert process.stdin and process.stdout
            pickle.dump((task.function, task.arguments), process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            messages = _Counted(process.stdout)
            while (message := pickle.load(messages))[0] == "progress":
                self.progress = message[1]
            self._outcome = message
            self.size += OVERHEAD_FACTOR * messages.bytes_read

    def _report(self, done: int, total: int) -> None:
        self.progress = (done, total)

    def _leave_running(self) -> None:
        if _running.get(self.key) is self:
            del _running[self.key]


class _Counted:
    """A stream that counts what is read from it, which tells how large a result is."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.readline = stream.readline
        self.bytes_read = 0

    def read(self, size: int, /) -> bytes:
        self.bytes_read += size
        return self._stream.read(size)


@contextmanager
def joined(task: Task[T]) -> Iterator[Job[T]]:
    """The job for this task: finished, under way or newly started. It keeps going inside the block."""
    with _lock:
        job = _finished.get(task.key) or _running.get(task.key)
        if job is None:
            job = _running[task.key] = Job(task)
        job.waiting += 1
    try:
        yield job
    finally:
        with _lock:
            job.waiting -= 1
        if not job.done.is_set():
            timer = threading.Timer(GRACE_SECONDS, job.cancel, kwargs={"if_abandoned": True})
            timer.daemon = True
            timer.start()


def stop_all() -> None:
    for job in list(_running.values()):
        job.cancel()
