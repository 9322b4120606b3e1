"""Whether a run can be saved, found out before anyone asks for its file."""

from tokenizer import limits, logfile
from tokenizer.errors import InputError
from tokenizer.merging.log import MergeLog
from tokenizer.protocols import Progress
from tokenizer.training import AnyLog

#: The most that the file spends on each, with markers, JSON's escapes and a letter's four bytes.
BYTES_A_LETTER, BYTES_A_MERGE, BYTES_A_TOKEN_BYTE, BYTES_BESIDES = 200, 700, 20, 10_000


def may_be_too_large(log: AnyLog) -> bool:
    """Quick, and never wrongly False."""
    if not isinstance(log, MergeLog):
        return True
    letters = sum(map(len, log.words)) + len(log.words)
    most = BYTES_A_LETTER * letters + BYTES_A_MERGE * log.steps + BYTES_A_TOKEN_BYTE * log.token_bytes
    return most + BYTES_BESIDES + len(repr(log.settings)) * 6 > limits.limit("log_bytes")


def refusal(log: AnyLog, progress: Progress) -> InputError | None:
    try:
        logfile.to_json(log)
    except InputError as error:
        return error.with_traceback(None)
    return None
