"""`mergelab encode`"""

from typing import Annotated

import typer

from mergelab.cli.options import AsJson, takes_log
from mergelab.cli.output import print_json, print_table, spaced
from mergelab.cli.text import takes_text
from tokenizer.encoding import baselines, model
from tokenizer.settings import check_choice
from tokenizer.text.display import visible
from tokenizer.training import AnyLog
from tokenizer.unigram import model as unigram

METHODS = model.METHODS + unigram.METHODS + baselines.METHODS


@takes_text
@takes_log
def encode(
    log: AnyLog,
    text: Annotated[str, typer.Argument()],
    method: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(METHODS), help="Default: merges for BPE, best for Unigram, else longest."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train a tokenizer and segment TEXT with it."""
    method = log.tokenizer().default_method if method is None else method
    check_choice("method", method, METHODS)
    if method in baselines.METHODS:
        baseline = baselines.Baselines(log.words, log.settings)
        encoding = baseline.encode(text, method)
        decoded = baseline.recover(encoding.pieces, method)
    else:
        encoding = log.tokenizer().encode(text, method)
        decoded = log.tokenizer().decode(encoding.ids)
    lacking = list(
        dict.fromkeys(word.symbols[fault].text for word in encoding.trace for fault in word.faults)
    )

    if as_json:
        result = {"tokens": encoding.tokens, "ids": encoding.ids, "decoded": decoded}
        print_json(result | {"method": method, "unknown_symbols": lacking})
        return
    ids = iter(encoding.ids)
    rows = [
        (
            visible(word.word),
            spaced(token.text for token in word.tokens),
            " ".join(str(next(ids)) for _ in word.tokens),
        )
        for word in encoding.trace
    ]
    print_table(["word", "tokens", "ids"], rows)
    print(f"\n{len(encoding.tokens):,} tokens by the method “{method}”, {encoding.unknown:,} unknown.")
    if lacking:
        print(f"The corpus lacks: {spaced(lacking)}")
    print("Decoded:", " ".join(map(visible, decoded.split(" "))))
