"""`mergelab export`"""

import sys
from typing import Annotated

import typer

from mergelab.cli.options import takes_log
from tokenizer import export as files
from tokenizer.settings import check_choice
from tokenizer.training import AnyLog


def _format(to: str) -> str:
    check_choice("--to", to, tuple(files.FORMATS))  # before training, which may take long
    return to


@takes_log
def export(
    log: AnyLog,
    to: Annotated[str, typer.Option(metavar="|".join(files.FORMATS), callback=_format, help="The format.")],
) -> None:
    """Train a tokenizer and write it to standard output as a file for another tool."""
    sys.stdout.buffer.write(files.export(log, to).encode())
    sys.stdout.buffer.flush()
