"""The Download menu: each chart as SVG and PNG, each table as CSV, and the command that gives them again."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from mergelab.controls import Code, Download, Element, Interactive
from mergelab.figures import notes
from mergelab.i18n import h, t
from mergelab.recipes import CUSTOM
from mergelab.screens.lineup import choice
from mergelab.screens.screen import help_line
from mergelab.screens.vocabulary import cuts
from mergelab.screens.vocabulary.results import Results, results, test_source
from mergelab.state.changes import TEST
from mergelab.state.state import State
from mergelab.views.comparison import plots
from mergelab.views.comparison.series import scores_csv
from mergelab.views.html import el
from mergelab.views.scenes import Board, Spec
from mergelab.work import Task, Work
from tokenizer.algorithms import DEFAULT, applies
from tokenizer.corpora import STOPS
from tokenizer.corpus import Corpus
from tokenizer.encoding.baselines import METHODS as BASELINES
from tokenizer.measuring import specs
from tokenizer.protocols import Progress
from tokenizer.settings import Settings


def downloads(state: State, work: Work) -> Iterator[Element]:
    found = results(state, work)
    if not (series := found.series):
        return
    credit = found.prepared.reading.credit
    drawn = {
        measure: plots.curves(series, measure, found.size) for measure in plots.MEASURES if found.growths
    }
    about = notes(series, test_source(state) is None, credit)
    yield figures({name: plot.figure(about) for name, plot in (drawn | {"bars": plots.bars(series)}).items()})
    files = {
        "scores": scores_csv([(each.title, each.score) for each in series], credit),
        "curves": found.growths
        and scores_csv([(each.title, point) for each in series for point in each.curve], credit),
        "cuts": cuts.as_csv(found, credit),
    }
    yield from (table(name, Task(as_it_is, text)) for name, text in files.items() if text)
    yield help_line(h("save.command"))
    yield Code(command(state, found), "bash")


def figures(by_name: Mapping[str, Spec]) -> Interactive:
    """The browser draws them, because it has the user's fonts and a server may have no Korean one."""
    rows = [
        el(
            "div",
            el("span", t(f"save.{name}")),
            [
                el(
                    "button.choice",
                    kind.upper(),
                    type="button",
                    data_save=name,
                    data_file=f"mergelab-{name}.{kind}",
                    aria_label=f"{t(f'save.{name}')}, {kind.upper()}",
                )
                for kind in ("svg", "png")
            ],
        )
        for name in by_name
    ]
    return Interactive("figures", Board(el("div.saved-figures", rows), dict(by_name)))


def table(name: str, task: Task[str]) -> Download:
    return Download(f"{name}_csv", t(f"save.{name}_csv"), task, f"mergelab-{name}.csv", "text/csv")


def as_it_is(text: str, progress: Progress) -> str:
    return text


def command(state: State, found: Results) -> str:
    """What most of the tokenizers share is a flag, and the rest is in each one's spec."""
    changed = {name: _changed(state, each.settings) for name, each in found.growths.items()}
    named = {name: (specs.settings_of(name) or {}) for name in changed}
    first = next((changed[name] for name in changed if not named[name].keys() & set(STOPS)), {})
    shared = {
        setting: value
        for setting, value in first.items()
        if setting != "algorithm" and applies(setting, DEFAULT)
        if all(setting in named[name] or changed[name].get(setting) == value for name in changed)
        or setting in STOPS
    }
    words = ["mergelab", "measure", *_corpus(state), *_flags(shared)]
    for each in found.series:
        if each.name in changed and each.name not in BASELINES:
            own = {key: value for key, value in changed[each.name].items() if shared.get(key) != value}
            words += ["--tokenizer", specs.spec_of({"algorithm": DEFAULT} | named[each.name] | own)]
        else:
            words += [
                "--tokenizer",
                state.uploads[each.name].name if choice.is_file(each.name) else each.name,
            ]
    if test := test_source(state):
        words += ["--test", state.uploads[TEST].name if TEST in state.uploads else "test.txt"]
        words += [word for column in test.columns for word in ("--test-column", column)]
    words += ["--size", str(found.size)] * bool(found.size) + ["--lang", state.language] * (
        state.language != "en"
    )
    return shlex.join([*words, "--figure", "figure.svg"])


def _changed(state: State, settings: Settings) -> dict[str, Any]:
    """Against what the command would use by itself."""
    usual = vars(Settings(**state.source.options({"algorithm": settings.algorithm}))) | dict.fromkeys(STOPS)
    changed = {name: value for name, value in vars(settings).items() if value != usual[name]}
    return {"algorithm": settings.algorithm} | changed


def _corpus(state: State) -> list[str]:
    source = state.source
    if source.name != CUSTOM:
        return [source.name]
    origin = source.data.origin if isinstance(source.data, Corpus) else None
    words = [state.local.get("own_name") or ("corpus-folder" if origin else "corpus.txt")]
    reading = {"read_as": source.read_as, "encoding": source.encoding}
    words += _flags({name: value for name, value in reading.items() if value != "auto"})
    words += [
        word for column in (origin.columns if origin else source.columns) for word in ("--column", column)
    ]
    return words + ["--sample"] * bool(origin and origin.sampled_from)


def _flags(options: Mapping[str, Any]) -> list[str]:
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif isinstance(value, tuple):
            words += [word for token in value for word in ("--special-token", token)]
        else:
            words += [f"--{flag}", str(value)]
    return words
