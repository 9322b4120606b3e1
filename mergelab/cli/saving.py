"""`--output`, because the `>` of PowerShell 5 changes the encoding of what it saves."""

import inspect
import io
import os
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from mergelab.cli.options import with_parameters
from tokenizer.errors import InputError

_OUTPUT = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file, as UTF-8.")
]


def takes_output(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command save what it would print. If it fails, an older file stays as it was."""

    @wraps(command)
    def run(output: Path | None, **arguments: Any) -> None:
        if output is None or str(output) == "-":
            return command(**arguments)
        _check(output, arguments.values())  # before work that may take long
        printed = io.TextIOWrapper(data := io.BytesIO(), "utf-8", "backslashreplace", "", write_through=True)
        try:
            with redirect_stdout(printed):
                command(**arguments)
        except typer.Exit:  # a verdict of "wrong" comes with a report too
            _write(output, data.getvalue())
            raise
        return _write(output, data.getvalue())

    option = inspect.Parameter("output", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_OUTPUT)
    return with_parameters(run, [*inspect.signature(command).parameters.values(), option])


def _check(output: Path, arguments: Iterable[object]) -> None:
    if os.path.isdir(output) or not os.path.isdir(output.parent):  # noqa: PTH112  these never raise
        raise InputError("output_place", name=str(output))
    given = (each for value in arguments for each in (value if isinstance(value, list) else [value]))
    if any(_is_same(output, each) for each in given):
        raise InputError("output_is_input", name=str(output))


def _is_same(output: Path, argument: object) -> bool:
    with suppress(OSError, ValueError):  # most arguments name no file
        return isinstance(argument, str | Path) and output.samefile(argument)
    return False


def _write(output: Path, data: bytes) -> None:
    try:
        output.write_bytes(data)
    except OSError as error:
        raise InputError("unwritable_file", name=str(output), reason=error.strerror) from None
