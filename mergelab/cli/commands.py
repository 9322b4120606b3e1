"""Every command, by name."""

import typer

from mergelab.cli import check, debug, decode, encode, explain, export, measure, serve, site, train
from mergelab.cli.saving import takes_output

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
for printing in (
    train.train,
    encode.encode,
    decode.decode,
    measure.measure,
    check.check,
    debug.debug,
    export.export,
    explain.explain,
):
    app.command()(takes_output(printing))
app.command()(site.site)


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """Watch subword tokenizers being trained. With no command, starts the app and opens the browser."""
    if context.invoked_subcommand is None:
        serve.serve()
