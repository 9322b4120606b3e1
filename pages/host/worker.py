"""The worker process. It reads one pickled call, and writes progress and then the result or the error."""

import os
import pickle
import signal
import sys
import time

from tokenizer.errors import InputError

REPORT_SECONDS = 0.1
#: A job that has had this much of a core is a long one, and gives way to short ones.
SHORT_SECONDS = 1.0
#: The class comes before a job, and a short job before one student's large corpus.
NICE_AT_FIRST, NICER_WHEN_LONG = 3, 7


def main() -> None:
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not damage a message
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C on the server ends this too, without a traceback
    _give_way(NICE_AT_FIRST)
    reported, short = 0.0, True

    def send(kind: str, value: object) -> None:
        pickle.dump((kind, value), out, pickle.HIGHEST_PROTOCOL)
        out.flush()

    def progress(done: int, total: int) -> None:
        nonlocal reported, short
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            send("progress", (done, total))
            if short and time.process_time() > SHORT_SECONDS:
                short = False
                _give_way(NICER_WHEN_LONG)

    function, arguments, keep_as = pickle.load(sys.stdin.buffer)
    try:
        result = pickle.dumps(function(*arguments, progress), pickle.HIGHEST_PROTOCOL)
    except InputError as error:
        send("error", error)
    except MemoryError:
        send("error", InputError("worker_failed"))
    else:
        if keep_as:  # here, and not in the server, which may have started before the engine was changed
            from pages.host import store

            store.write(function, keep_as, result)
        send("result", result)


def _give_way(amount: int) -> None:
    if hasattr(os, "nice"):
        os.nice(amount)


if __name__ == "__main__":
    main()
