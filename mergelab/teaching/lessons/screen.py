"""One screen of a lesson: what is given, a question, and the figure that answers it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from mergelab import links
from mergelab.i18n import h
from mergelab.recipes import Recipe, Source
from mergelab.run import Run, Train, train_here
from mergelab.views import working
from mergelab.views.dictionary import Dictionary, heading
from mergelab.views.html import Child, Html, el, panel
from mergelab.views.scenes import Board, Scene
from mergelab.views.segment import lineup
from mergelab.views.trace import trace_scene
from tokenizer.algorithms import having
from tokenizer.merging.ranking import Candidate
from tokenizer.text.display import Exact, show_score


@dataclass(frozen=True)
class Screen:
    #: What the lesson's text may insert. All of it comes from the engine.
    facts: dict[str, object]
    #: Shown with the question, and giving nothing away.
    given: Html
    #: Each option with whether it is right. A `str` is the key of an option in the lesson's text.
    options: Sequence[tuple[Html | str, bool]]
    #: Shown after the answer: a scene to play, or HTML with or without charts.
    figure: Scene | Board | Html
    #: The same state in the full page.
    link: str
    step: int = 0


@dataclass
class Example:
    """A corpus and settings that a lesson uses, whatever the user has chosen elsewhere."""

    source: Source
    options: dict[str, Any]
    train: Train

    def __post_init__(self) -> None:
        self.run: Run = self.train(self.recipe())[0]
        self.log, self.chips = self.run.log, self.run.chips

    def recipe(self, **changes: Any) -> Recipe:
        return Recipe.of(self.source, self.options | changes)

    def link(self, page: str, step: int = 0, **params: str) -> str:
        return links.link(page, self.source, self.options, step, **params)

    def lineup(self) -> lineup.Lineup:
        trained = self.train(*lineup.recipes(self.recipe))
        return lineup.Lineup(trained, max(run.log.steps for run in trained))

    def dictionary(self, step: int, outlined: Candidate | None = None) -> Html:
        gaps = {"a": self.log.state(step).gaps(outlined.pair)} if outlined else {}
        rows = el("div.entries", Dictionary(self.log, step, gaps).whole(), style="--digits:2")
        return panel("given", el("span.spread", heading(self.log, step)), rows)

    def rules(self) -> Html:
        rules = enumerate(self.log.tokenizer().rules, 1)
        rows = [el("div.option", el("span.mark", rank), self.chips.rule(*rule)) for rank, rule in rules]
        return panel("given", h("lesson.rules"), el("div.two-columns", rows))

    def vocabulary(self) -> Html:
        tokens = self.chips.row(self.log.tokens[token] for token in self.log.vocabulary_ids())
        return panel("given", h("lesson.vocabulary"), tokens)

    def pair(self, candidate: Candidate) -> Html:
        return working.pair(self.log, candidate)

    def made(self, step: int) -> Html:
        """The token that a merge makes."""
        return self.chips(self.log.tokens[self.log.token_id(step)])

    def split(self, word: str, method: str | None = None, step: int | None = None) -> Html:
        return self.chips.row(self.log.tokenizer(step).segment(word, method).tokens)

    def trace(self, word: str, method: str) -> Scene:
        model = self.log.tokenizer()
        colour = having(method=method)[0]
        return trace_scene(model.segment(word, method), method, model, self.chips, colour)

    def best_of(self, candidates: Iterable[Candidate]) -> list[tuple[Html, bool]]:
        """Pairs as options, in an order that gives nothing away. Any tied for first is right."""
        ordered = sorted(candidates, key=lambda each: (each.right, each.left))
        return [(self.pair(each), each.rank == 1) for each in ordered]


@dataclass(frozen=True)
class Examples:
    """Gives a lesson its examples, trained wherever the host trains."""

    train: Train = train_here

    def __call__(self, source: str | Source, **options: Any) -> Example:
        return Example(Source(source) if isinstance(source, str) else source, options, self.train)


def numbers(right: Exact, *wrong: Exact) -> list[tuple[Html, bool]]:
    return [(el("b", show_score(value)), value == right) for value in sorted({right, *wrong})]


def one_of(right: Html, *wrong: Html) -> list[tuple[Html, bool]]:
    return [
        (option, option == right) for option in sorted({right, *wrong}, key=lambda each: crc32(each.encode()))
    ]


def worded(right: str, *keys: str) -> list[tuple[str, bool]]:
    return [(key, key == right) for key in keys]


def card(*children: Child) -> Html:
    return el("section.panel.given.card", *children)
