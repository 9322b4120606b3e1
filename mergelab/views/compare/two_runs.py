"""Two runs: each algorithm trains on its own, side by side under one scrubber."""

from dataclasses import replace
from functools import cached_property

from mergelab.i18n import h, t
from mergelab.identity import remembered
from mergelab.run import Run
from mergelab.views import dictionary, rule_list, watch, what_if, working
from mergelab.views.charts import canvas, series
from mergelab.views.chips import algorithm_label
from mergelab.views.compare import charts
from mergelab.views.compare.gains import Gains
from mergelab.views.html import Html, el, join, panel, scroller, slot
from mergelab.views.player import position, sentence_box
from mergelab.views.scenes import Frame, Rows, Scene, Spec
from tokenizer.merging.judging import parting
from tokenizer.text.display import short_score, show_score

MOST_TOKENS = 24
CURVES = {"lengths": "length", "log_likelihoods": "likelihood"}


class TwoRunsScene(Scene):
    first: Run
    second: Run
    watched: str = ""
    plain: Run | None = None

    @property
    def steps(self) -> int:
        return max(run.log.steps for run in self._runs)

    @property
    def window(self) -> int:
        return min(run.window for run in self._runs) // 2

    @property
    def _runs(self) -> tuple[Run, Run]:
        return self.first, self.second

    @cached_property
    def _rules(self) -> list[rule_list.RuleList]:
        return [rule_list.RuleList(run.log) for run in self._runs]

    @cached_property
    def _parting(self) -> int | None:
        return parting(self.first.log, self.second.log)

    @cached_property
    def _gains(self) -> Gains | None:
        return Gains.of(self.first.log, self.second.log)

    @cached_property
    def _unwatched(self) -> "TwoRunsScene":
        return replace(self, watched="")

    def layout(self) -> Html:
        watching = (
            el("label.watching", el("span", el("b", t("watch.title"))), watch.field()) if self.live else None
        )
        sides = el("div.runs", [self._side(number, run) for number, run in enumerate(self._runs)])
        curves = [
            panel("curve", slot(f"{name}_title", "span"), canvas(name, t(f"curves.{key}_label")))
            for name, key in CURVES.items()
        ]
        groups = [
            panel("learned", slot(f"{name}_title", "span"), slot(name, "div.chips"))
            for name in ("only0", "shared", "only1")
        ]
        banner = what_if.banner(self._runs[0], self.plain, live=self.live)
        return join(
            [
                el(
                    "div.stage" if dictionary.is_small(self._runs[0].log) else "div.stage.fills",
                    sentence_box(h("merges.ask")),
                    banner,
                    sides,
                    watching,
                ),
                el("div.under", curves, self._gains.panel() if self._gains else None),
                el("div.under", groups),
            ]
        )

    def charts(self) -> dict[str, Spec]:
        algorithms = tuple(run.algorithm for run in self._runs)
        own = {name: charts.curves(name, algorithms, t("curves.step")) for name in CURVES}
        return own | (self._gains.charts() if self._gains else {})

    def datasets(self) -> dict[str, Rows]:
        own = {
            name: [
                row for run in self._runs for row in series(getattr(run.log, name), algorithm=run.algorithm)
            ]
            for name in CURVES
        }
        return own | (self._gains.datasets() if self._gains else {})

    def marks(self) -> dict[str, list[int]]:
        return {
            "part": [self._parting - 1] if self._parting else [],
            "forced": what_if.forced_steps(self._runs[0]),
        }

    def frame(self, step: int) -> Frame:
        watched = {
            f"watch{number}": watch.rows(run, min(step, run.log.steps), self.watched)
            for number, run in enumerate(self._runs)
        }
        return self._unwatched._training_frame(step).plus(watched)

    @remembered(1_000)
    def _training_frame(self, step: int) -> Frame:
        steps = [min(step, run.log.steps) for run in self._runs]
        frame = Frame({"position": position(step, self.steps), "sentence": [el("p", self._sentence(step))]})
        for number, (run, own) in enumerate(zip(self._runs, steps, strict=True)):
            gaps = run.log.events[own].gaps if own < run.log.steps else None
            frame.slots |= {
                f"dictionary{number}_title": dictionary.heading(run.log, own, run.algorithm)[:1],
                f"dictionary{number}": dictionary.rows(run.log, own, gaps),
                f"rules{number}": self._rules[number].at(own),
            }
        for name, key in CURVES.items():
            values = [getattr(run.log, name)[own] for run, own in zip(self._runs, steps, strict=True)]
            now = list(zip(self._runs, steps, values, strict=True))
            readings = [[_key(run), " ", show_score(value)] for run, _, value in now]
            frame.slots[f"{name}_title"] = [el("span", h(f"curves.{key}"), " ", join(readings, " · "))]
            frame.data[f"{name}_now"] = [
                {"step": own, "value": value, "algorithm": run.algorithm} for run, own, value in now
            ]
        frame.slots |= self._learned(steps)
        frame.data |= self._gains.at(step) if self._gains else {}
        return frame

    def _side(self, number: int, run: Run) -> Html:
        watched = scroller("div", t("watch.label"), slot(f"watch{number}", "div.watched"))
        return el(
            f"div.run.{run.algorithm}",
            dictionary.box(run.log, f"dictionary{number}"),
            panel(
                "rules", h("runs.rules", name=algorithm_label(run.algorithm)), rule_list.box(f"rules{number}")
            ),
            el("section.panel.watch", watched),
        )

    def _sentence(self, step: int) -> Html:
        if self._parting is None:
            parts = h("runs.never_part")
        else:
            jump = el(
                "button.link", t("runs.merge", step=self._parting), type="button", data_jump=self._parting - 1
            )
            parts = h("runs.part_now") if step == self._parting - 1 else h("runs.part", merge=jump)
        return join([*(_next(run, step) for run in self._runs), el("span.aside", parts)], " ")

    def _learned(self, steps: list[int]) -> dict[str, list[Html]]:
        """The tokens made so far, by who made them."""
        first, second = (
            run.log.tokens[run.log.token_id(1) : run.log.token_id(own) + 1]
            for run, own in zip(self._runs, steps, strict=True)
        )
        only = [what_if.only_in(first, second), what_if.only_in(second, first)]
        groups = {"only0": only[0], "only1": only[1], "shared": what_if.only_in(first, only[0])}
        names = {f"only{number}": algorithm_label(run.algorithm) for number, run in enumerate(self._runs)}
        slots = {}
        for group, tokens in groups.items():
            title = (
                h("runs.only", name=names[group], n=len(tokens))
                if group in names
                else h("runs.shared", n=len(tokens))
            )
            older = [el("span.older", h("tokens.older", n=len(tokens) - MOST_TOKENS))] * (
                len(tokens) > MOST_TOKENS
            )
            slots[f"{group}_title"] = [el("span", title)]
            slots[group] = older + [self._runs[0].chips(token) for token in tokens[-MOST_TOKENS:]]
        return slots


def _key(run: Run) -> Html:
    """The algorithm's name after a sample of its line."""
    return el(f"span.key.{run.algorithm}", algorithm_label(run.algorithm))


def _next(run: Run, step: int) -> Html:
    log, name = run.log, algorithm_label(run.algorithm)
    if step >= log.steps:
        return el("span.line", name, ": ", working.stop(log))
    merge = log.merges[step]
    rule = run.chips.rule(log.tokens[merge.left_id], log.tokens[merge.right_id])
    key = "runs.next.forced" if merge.forced else f"runs.next.{run.algorithm}"
    return el("span.line", h(key, name=name, rule=rule, score=short_score(merge.score)))
