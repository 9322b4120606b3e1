"""Shares the worker processes fairly, and caps their memory.

Nobody knows beforehand how long a job is, so each is taken for a short one and has spare places to start
in. One that proves long there is put back as soon as a new job needs its place, and waits for a lasting one.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from pages.host.worker import SHORT_SECONDS
from tokenizer.errors import InputError
from tokenizer.limits import MB

LASTING_PLACES, SPARE_PLACES = min(4, (os.cpu_count() or 1) + 1), 2
WATCH_SECONDS = 0.1
#: Inputs within this much of each other count as equally large.
SIZE_STEP = 100_000

APP_FOLDER = Path(__file__).parents[2]


@dataclass(eq=False)
class Turn:
    """One job's claim on a worker."""

    input_bytes: int = 0
    most_memory: int = sys.maxsize
    long: bool = False
    process: "subprocess.Popen[bytes] | None" = None
    #: Why it was ended early, if it was.
    put_back: bool = False
    cancelled: bool = False
    refusal: InputError | None = None
    called: threading.Event = field(default_factory=threading.Event)

    def kill(self) -> None:
        if self.process:
            self.process.kill()


class Pool:
    def __init__(self, lasting: int = LASTING_PLACES, spare: int = SPARE_PLACES) -> None:
        self._lasting, self._places = lasting, lasting + spare
        self._lock = threading.Lock()
        self._queue: list[Turn] = []
        #: Oldest first, so the first ones have the lasting places.
        self._working: list[Turn] = []
        self._watching = False

    def start(self, turn: Turn) -> "subprocess.Popen[bytes] | None":
        """Wait for a place and start a worker in it. None if the turn is cancelled first."""
        with self._lock:
            if turn.cancelled:
                return None
            turn.put_back = False
            turn.called.clear()
            self._queue.append(turn)
            self._call()
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, daemon=True).start()
        turn.called.wait()
        with self._lock:
            if not turn.cancelled:
                turn.process = subprocess.Popen(
                    [sys.executable, "-m", "pages.host.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    cwd=APP_FOLDER,
                    env={"OPENBLAS_NUM_THREADS": "1", **os.environ},  # idle threads would count as work
                )
            return turn.process

    def leave(self, turn: Turn) -> None:
        with self._lock:
            turn.process = None
            self._working = [each for each in self._working if each is not turn]
            self._call()

    def cancel(self, turn: Turn) -> None:
        with self._lock:
            turn.cancelled = True
            self._queue = [each for each in self._queue if each is not turn]
            turn.kill()
            turn.called.set()

    def waits(self, turn: Turn) -> bool:
        return turn in self._queue

    def _call(self) -> None:
        """New jobs go small before large, then last come first, so that no earlier crowd holds one up."""
        while self._queue and len(self._working) < self._places:
            new = [each for each in reversed(self._queue) if not each.long]
            if len(self._working) < self._lasting:
                turn = self._queue[0]  # a lasting place goes to whoever came first
            elif new:
                turn = min(new, key=lambda each: each.input_bytes // SIZE_STEP)
            else:
                return
            self._queue.remove(turn)
            self._working.append(turn)
            turn.called.set()

    def _watch(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            with self._lock:
                if not (self._working or self._queue):
                    self._watching = False
                    return
                for turn in self._working:
                    _measure(turn)
                self._make_room()

    def _make_room(self) -> None:
        wanted = sum(not each.long for each in self._queue)
        for turn in [each for each in reversed(self._working[self._lasting :]) if each.long][:wanted]:
            turn.put_back = True
            turn.kill()


def _measure(turn: Turn) -> None:
    if turn.process is None:
        return
    with suppress(psutil.Error):  # it has just ended
        # On Windows, a virtual environment's Python only launches the real one.
        launched = psutil.Process(turn.process.pid)
        worker = [launched, *(launched.children() if psutil.WINDOWS else [])][-1]
        turn.long = turn.long or sum(worker.cpu_times()[:2]) > SHORT_SECONDS
        if worker.memory_info().rss > turn.most_memory:
            turn.refusal = InputError("limit_worker_bytes", megabytes=turn.most_memory // MB)
            turn.kill()
