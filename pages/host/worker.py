"""The worker process. It reads one pickled call, and writes progress and then the result or the error."""

import os
import pickle
import signal
import sys
import time

from tokenizer.errors import InputError

REPORT_SECONDS = 0.1


def main() -> None:
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not damage a message
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C on the server ends this too, without a traceback
    if hasattr(os, "nice"):
        os.nice(10)  # the class comes before one student's large corpus
    reported = 0.0

    def send(kind: str, value: object) -> None:
        pickle.dump((kind, value), out, pickle.HIGHEST_PROTOCOL)
        out.flush()

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            send("progress", (done, total))

    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        send("result", function(*arguments, progress))
    except InputError as error:
        send("error", error)


if __name__ == "__main__":
    main()
