"""The `mergelab` command."""

import io
import os
import sys

import typer

from mergelab.cli import check, debug, decode, encode, explain, export, measure, serve, site, train
from mergelab.cli.options import spread_force
from tokenizer.errors import InputError

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
app.command()(train.train)
app.command()(encode.encode)
app.command()(decode.decode)
app.command()(measure.measure)
app.command()(check.check)
app.command()(debug.debug)
app.command()(export.export)
app.command()(explain.explain)
app.command()(site.site)


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """Watch subword tokenizers being trained. With no command, starts the app and opens the browser."""
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # whatever the code page
    try:
        app(spread_force(sys.argv[1:]), prog_name="mergelab")
    except InputError as error:
        print(f"mergelab: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
