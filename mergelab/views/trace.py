"""A scene that replays how one word is segmented, by our own tokenizers and by real ones."""

from abc import abstractmethod
from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import Protocol

from mergelab.i18n import h, t
from mergelab.views.chips import Chips, word_label
from mergelab.views.html import Html, el, join, panel, scroller, slot
from mergelab.views.player import position, sentence_box
from mergelab.views.scenes import Frame, Scene
from mergelab.views.watch import why_unknown
from tokenizer.encoding.segmenting import Firing, Match, Segmented, tokens_after
from tokenizer.text.tokens import UNKNOWN, Token, fuse

#: Of a longer word, only the first tokens are traced.
MOST_SYMBOLS = 48
MOST_TRIED = 14


class Model(Protocol):
    def knows(self, token: Token) -> bool: ...

    def rank_of(self, left: Token, right: Token) -> int | None: ...


def trace_scene(word: Segmented, method: str, model: Model, chips: Chips, colour: str, key: object) -> Scene:
    """`key` tells the tokenizer from all others. The scene keeps no hold on the model."""
    scene = RulesTrace if method == "merges" else MatchTrace
    return scene(word, model, chips, colour, key)


class Trace(Scene):
    title: str

    def __init__(self, word: Segmented, model: Model, chips: Chips, colour: str, key: object) -> None:
        self._word, self._chips, self._colour = word, chips, colour
        self._why = why_unknown(word, model.knows, "unknown_token")
        self._symbols = word.symbols[: self._traced_length()]
        super().__init__(self._prepare(model), key, word.word, word.symbols[:MOST_SYMBOLS], colour)

    def layout(self) -> Html:
        cut = len(self._symbols) < len(self._word.symbols)
        note = (
            el("p.help", h("trace.cut", shown=len(self._symbols), n=len(self._word.symbols))) if cut else None
        )
        word = panel(
            "traced", h("trace.word", word=word_label(self._word.word)), slot("word", "div.chips"), note
        )
        options = panel(
            "options", h(self.title), scroller("div", t("trace.label"), slot("options", "div.option-list"))
        )
        return el(f"div.stage.{self._colour}", sentence_box(), el("div.trace", word, options))

    def frame(self, step: int) -> Frame:
        sentence, word, options = self._draw(step)
        slots = {"sentence": [el("p", sentence)], "word": word, "options": options}
        return Frame({"position": position(step, self.steps, "trace.position"), **slots})

    def _result(self, key: str) -> Html:
        tokens = self._word.tokens
        shown = join([*map(self._chips, tokens[:12]), "…" if len(tokens) > 12 else None], " ")
        return join(
            [h(key, tokens=shown, n=len(tokens)), el("span.aside", self._why) if self._why else None], " "
        )

    def _traced_length(self) -> int:
        """Up to the end of a token, so that what is shown is exactly what happens there."""
        total = len(self._word.symbols)
        ends = [end for end in self._token_ends() if end <= MOST_SYMBOLS]
        return total if total <= MOST_SYMBOLS else max(ends, default=MOST_SYMBOLS)

    @abstractmethod
    def _token_ends(self) -> list[int]: ...

    @abstractmethod
    def _prepare(self, model: Model) -> int:
        """Work out the steps, and say how many there are."""

    @abstractmethod
    def _draw(self, step: int) -> tuple[Html, list[Html], list[Html]]:
        """The sentence, the word and the list beside it."""


class RulesTrace(Trace):
    title = "trace.fitting"

    def _token_ends(self) -> list[int]:
        closed = {gap for each in self._word.steps if isinstance(each, Firing) for gap in each.gaps}
        return [gap for gap in range(1, MOST_SYMBOLS + 1) if gap not in closed]

    def _prepare(self, model: Model) -> int:
        firings = (each for each in self._word.steps if isinstance(each, Firing))
        # Where a token reaches past what is traced, the trace ends before that token forms.
        inside = takewhile(lambda each: len(self._symbols) not in each.gaps, firings)
        self._firings = [each for each in inside if min(each.gaps) < len(self._symbols)]
        self._states = [
            tokens_after(self._symbols, self._firings[:step]) for step in range(len(self._firings) + 1)
        ]
        self._fitting = [_fitting([token for _, token in state], model.rank_of) for state in self._states]
        return len(self._firings)

    def _draw(self, step: int) -> tuple[Html, list[Html], list[Html]]:
        if step >= self.steps:
            return self._result("trace.no_rule"), self._cells(step, []), [el("p.empty", h("trace.none"))]
        chips, fitting, firing = self._chips, self._fitting[step], self._firings[step]
        rows = [
            _option(el("span.number", rank), chips.rule(*rule), "fires" if rank == firing.rank else "")
            for rank, rule in fitting
        ]
        key = "trace.fires" if len(fitting) > 1 else "trace.fires_alone"
        sentence = h(key, rank=firing.rank, rule=chips.rule(firing.left, firing.right), n=len(fitting))
        return sentence, self._cells(step, firing.gaps), rows

    def _cells(self, step: int, gaps: list[int]) -> list[Html]:
        state, last = self._states[step], self._firings[step - 1] if step else None
        ends = [start for start, _ in state[1:]] + [len(self._symbols)]
        cells = []
        for (start, token), end in zip(state, ends, strict=True):
            fresh = last and any(start < gap < end for gap in last.gaps)
            unknown = step == self.steps and start in self._word.faults
            chip = (
                self._chips.fusing(last.left, last.right)
                if last and fresh
                else self._chips(UNKNOWN if unknown else token)
            )
            side = (
                "a-left" if end in gaps and end < len(self._symbols) else "a-right" if start in gaps else ""
            )
            cells.append(el(f"span.cell.{side}", chip) if side else chip)
        return cells


class MatchTrace(Trace):
    title = "trace.tried"

    def _token_ends(self) -> list[int]:
        return [each.end for each in self._word.steps if isinstance(each, Match)]

    def _prepare(self, model: Model) -> int:
        matches = (each for each in self._word.steps if isinstance(each, Match))
        self._matches = [each for each in matches if each.start < len(self._symbols)]
        return len(self._matches)

    def _draw(self, step: int) -> tuple[Html, list[Html], list[Html]]:
        chips = self._chips
        taken = [chips(each.token) for each in self._matches[:step] if each.token]
        if step == self.steps:
            failed = self._word.tokens == [UNKNOWN]
            word = [chips(UNKNOWN)] if failed else taken
            return (
                self._result("trace.failed" if failed else "trace.done"),
                word,
                [el("p.empty", h("trace.nothing_left"))],
            )
        match, total = self._matches[step], len(self._word.symbols)
        rest = [
            _outlined(chips(symbol), index, match)
            for index, symbol in enumerate(self._symbols[match.start :], match.start)
        ]
        misses = total - (match.end if match.token else match.start)
        if match.token:
            sentence = h("trace.found" if misses else "trace.found_whole", token=chips(match.token), n=misses)
        else:
            sentence = h("trace.not_found", symbol=chips(self._word.symbols[match.start]))
        return (
            sentence,
            [*taken, el("span.cursor")] * bool(taken) + rest,
            self._tried(match, total - misses + 1),
        )

    def _tried(self, match: Match, shortest: int) -> list[Html]:
        symbols = self._word.symbols
        ends = range(min(len(symbols), shortest + MOST_TRIED - 1), shortest - 1, -1)
        longer = len(symbols) - shortest + 1 - len(ends)
        rows = [el("p.empty", h("trace.longer", n=longer))] * bool(longer)
        rows += [_option("✕", self._chips(fuse(symbols[match.start : end]), "spent"), "") for end in ends]
        return rows + ([_option("✓", self._chips(match.token), "found")] if match.token else [])


def _fitting(
    tokens: list[Token], rank_of: Callable[[Token, Token], int | None]
) -> list[tuple[int, tuple[Token, Token]]]:
    return sorted({(rank, rule) for rule in pairwise(tokens) if (rank := rank_of(*rule)) is not None})


def _option(mark: str, body: Html, badge: str) -> Html:
    chosen = el("span.badge.winner", t(f"trace.badge.{badge}")) if badge else None
    return el(f"div.option.{'chosen' * bool(badge)}", el("span.mark", mark), body, chosen)


def _outlined(chip: Html, index: int, match: Match) -> Html:
    if index >= match.end:
        return chip
    sides = ["a-left"] * (index < match.end - 1) + ["a-right"] * (index > match.start)
    return el(f"span.cell.{'.'.join(sides or ['a-alone'])}", chip)
