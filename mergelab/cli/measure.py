"""`mergelab measure`"""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from mergelab.cli.options import AsJson, Opened, takes_corpus
from mergelab.cli.output import note_reading, plain, print_csv, print_json, print_table, progress_bar
from mergelab.i18n import LANGUAGES, speaking
from tokenizer.corpora import BUILT_IN, STOPS, override
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.measuring.comparing import Measurement, compare
from tokenizer.reading import sources
from tokenizer.settings import Settings
from tokenizer.text.display import visible

_SPEC = (
    "Settings such as unit=jamo or algorithm=unigram,vocab_size=500, a model's name, or its file. Repeatable."
)


@takes_corpus
def measure(
    opened: Opened,
    specs: Annotated[list[str], typer.Option("--tokenizer", metavar="SPEC", help=_SPEC)],
    test: Annotated[
        str | None, typer.Option(metavar="FILE", help="Test on this, not on held-out lines.")
    ] = None,
    test_columns: Annotated[
        list[str] | None,
        typer.Option("--test-column", metavar="NAME|NUMBER", help="As --column, for --test."),
    ] = None,
    size: Annotated[int | None, typer.Option(min=1, help="Compare at this size of vocabulary.")] = None,
    figure: Annotated[Path | None, typer.Option(metavar="FILE.svg|png", help="Save the curves.")] = None,
    lang: Annotated[str, typer.Option(metavar="|".join(LANGUAGES), help="The figure's language.")] = "en",
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV instead of a table.")] = False,
) -> None:
    """Compare tokenizers on text that they were not trained on: tokens per word, and unknown words."""
    # The views bring Altair, which the other commands need not wait for.
    from mergelab import figures
    from mergelab.views.comparison import findings
    from mergelab.views.comparison.series import scores_csv

    if as_json and as_csv:
        raise InputError("json_or_csv")
    if figure:
        figures.check_figure(figure, lang)
    second = None if test is None else _second_text(test, test_columns or (), opened.corpus)
    for corpus in filter(None, (opened.corpus, second)):
        words = corpus.words(Settings())
        note_reading(corpus, len(words), sum(words.values()))
    with progress_bar("Measuring") as progress:
        found = compare(
            opened.corpus,
            [(spec, spec) for spec in specs],
            lambda changes: _options(opened, changes),
            second,
            size=size,
            curves=bool(figure),
            progress=progress,
        )
    if figure:
        figures.save_figure(found, figure, lang)
    with speaking("en"):
        for caution in findings.cautions(figures.series_of(found)):
            print(plain(caution), file=sys.stderr)
    if as_json:
        print_json(found.to_data())
    elif as_csv:
        print_csv(scores_csv([(each.name, each) for each in found.tokenizers], None, headings=False))
    else:
        _print(found)


def _options(opened: Opened, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A built-in corpus's own number of merges is left out, because it would give unequal sizes."""
    if opened.name not in BUILT_IN:
        return override(opened.options, changes)
    given = override(opened.given, changes)
    return {
        name: value
        for name, value in BUILT_IN[opened.name].options(given).items()
        if name in given or name not in STOPS
    }


def _second_text(name: str, columns: Sequence[str], corpus: Corpus) -> Corpus:
    """Unless its columns are named, it is read as the corpus is if it has the same, as a test file does."""

    def read(columns: Sequence[str]) -> Corpus:
        return sources.open_named(name, "auto", {}, "auto", columns, stdin=sys.stdin.buffer)[0]

    if corpus.origin and corpus.origin.columns and not columns and name != "-":
        with suppress(InputError):
            alike = read(corpus.origin.columns)
            if _layout(alike) == _layout(corpus):
                return alike
    try:
        return read(columns)
    except InputError as error:
        flag = ", for which --column is --test-column" if "--column" in str(error) else ""
        raise InputError(error.code, **error.facts | {"in_file": f"--test {name}{flag}"}) from None


def _layout(corpus: Corpus) -> object:
    return corpus.origin and (corpus.origin.formats, corpus.origin.left_out)


def _print(found: Measurement) -> None:
    rows = [
        (
            visible(each.name),
            f"{each.vocabulary:,}",
            f"{each.tokens:,}",
            f"{each.tokens_per_word:.2f}",
            f"{each.unknown_words:,}",
        )
        for each in found.tokenizers
    ]
    headings = ["tokenizer", "vocabulary", "tokens", "per word", "unknown words"]
    print_table(headings, rows, numeric=headings[1:])
    where = "held out of the corpus" if found.held_out else "of the test text"
    print(f"\nOn {found.tokenizers[0].words:,} words {where}. An [UNK] counts as one token.")
    if len({each.vocabulary for each in found.tokenizers if each.settings}) > 1:
        print("The trained vocabularies differ in size. To compare at one size, give --size.")
