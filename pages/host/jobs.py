"""Heavy work, done once for everyone who asks, in a process that is stopped when nobody waits for it."""

import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from cachetools import LRUCache

from pages.host import store
from pages.host.pool import Pool, Turn
from tokenizer.errors import InputError
from tokenizer.limits import MB, limit

T = TypeVar("T")

CACHE_BYTES = 320 * MB
#: What a result is reckoned to take beyond its pickled size, in the tables that it builds later.
OVERHEAD_FACTOR, OVERHEAD_BYTES = 3, MB // 2
#: A rerun lets go of a job and takes it up again. Only after this long is it really abandoned.
GRACE_SECONDS = 1.0

_lock = threading.Lock()
_running: "dict[str, Job[Any]]" = {}
_finished: "LRUCache[str, Job[Any]]" = LRUCache(CACHE_BYTES, getsizeof=lambda job: job.size)
_pool = Pool()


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
        self._turn = Turn()
        threading.Thread(target=self._run, args=(task,), daemon=True).start()

    @property
    def queued(self) -> bool:
        """Whether it waits for a worker."""
        return _pool.waits(self._turn)

    def result(self) -> T:
        kind, value = self._outcome
        if kind == "error":
            raise InputError(value.code, **value.facts)
        return cast(T, value)

    def cancel(self, *, if_abandoned: bool = False) -> None:
        with _lock:
            if self.done.is_set() or (if_abandoned and self.waiting):
                return
            self._leave_running()
        _pool.cancel(self._turn)

    def _run(self, task: Task[T]) -> None:
        try:
            if task.light:
                self._outcome = ("result", task.function(*task.arguments, self._report))
                self.size += OVERHEAD_FACTOR * len(pickle.dumps(self._outcome))
            elif result := self._fetch(task):
                self._outcome = ("result", pickle.loads(result))
                self.size += OVERHEAD_FACTOR * len(result)
        except InputError as error:
            self._outcome = ("error", error.with_traceback(None))
        finally:
            with _lock:
                self._leave_running()
                if self._outcome[0] == "result":
                    self.size = min(self.size, CACHE_BYTES * 3 // 4)  # a giant leaves room for the class's
                    _finished[self.key] = self
                self.done.set()

    def _fetch(self, task: Task[T]) -> bytes | None:
        """The pickled result, from the store or from a worker. None if the worker was killed."""
        keep_as = task.key if store.may_keep(task.function, task.arguments) else None
        if keep_as and (kept := store.read(task.function, keep_as)):
            return kept
        call = pickle.dumps((task.function, task.arguments, keep_as), pickle.HIGHEST_PROTOCOL)
        turn = self._turn
        turn.input_bytes, turn.most_memory = len(call), limit("worker_bytes")
        while True:
            try:
                if result := self._ask_worker(call):
                    return result
            finally:
                _pool.leave(turn)
            if turn.refusal:
                raise turn.refusal
            if turn.cancelled or not turn.put_back:
                return None
            self.progress = (0, 0)

    def _ask_worker(self, call: bytes) -> bytes | None:
        if (process := _pool.start(self._turn)) is None:
            return None
        with suppress(OSError, EOFError, pickle.UnpicklingError), process:  # it was killed
            assert process.stdin and process.stdout
            process.stdin.write(call)
            process.stdin.flush()
            while (message := pickle.load(process.stdout))[0] == "progress":
                self.progress = message[1]
            if message[0] == "error":
                raise message[1]
            return cast(bytes, message[1])
        return None

    def _report(self, done: int, total: int) -> None:
        self.progress = (done, total)

    def _leave_running(self) -> None:
        if _running.get(self.key) is self:
            del _running[self.key]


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
