"""One dictionary, two judges: follow one run, and let another algorithm judge each of its states."""

from bisect import bisect_right
from functools import cached_property

from mergelab.i18n import h, t
from mergelab.run import Run
from mergelab.views import dictionary, what_if, working
from mergelab.views.charts import canvas, colour
from mergelab.views.chips import algorithm_label
from mergelab.views.compare import charts, cloud, opinions
from mergelab.views.compare.gains import Gains
from mergelab.views.compare.opinions import Opinion
from mergelab.views.html import Child, Html, el, join, panel, scroller, slot
from mergelab.views.player import position, sentence_box
from mergelab.views.scenes import Frame, Rows, Scene, Slots, Spec
from tokenizer.merging.index.state import State
from tokenizer.merging.log import MergeLog
from tokenizer.merging.scoring import SCORES
from tokenizer.text.display import is_long_fraction, short_score, show_decimal, show_score

#: The clearest picture of the difference: the classic corpus after this many BPE merges.
REFERENCE_STEP = 6


class JudgesScene(Scene):
    run: Run
    judge: str
    #: The steps at which the two disagree.
    differing: list[int]
    plain: Run | None = None

    @property
    def log(self) -> MergeLog:
        return self.run.log

    @property
    def steps(self) -> int:
        return self.log.steps

    @property
    def window(self) -> int:
        return self.run.window // 2

    @cached_property
    def _min_counts(self) -> dict[str, int]:
        return {self.run.algorithm: self.log.settings.min_count, self.judge: self.run.min_count(self.judge)}

    @property
    def _rows(self) -> int:
        return opinions.MOST_PAIRS if dictionary.is_small(self.log) else 6

    @cached_property
    def _gains(self) -> Gains | None:
        return Gains.of(self.log)

    def layout(self) -> Html:
        size = "small" if dictionary.is_small(self.log) else "large"
        panels = el(
            f"div.judges.{size}", dictionary.box(self.log, "dictionary"), self.ranks_panel(), self._table()
        )
        plot = panel(
            "cloud", h("cloud.title"), canvas("cloud", t("cloud.label")), el("p.help", h("cloud.help"))
        )
        below = el("div.under", plot, self._gains.panel() if self._gains else None)
        return join(
            [self.stage("fills", what_if.banner(self.run, self.plain, live=self.live), panels), below]
        )

    def stage(self, style: str, *children: Html | None) -> Html:
        rival = f"--rival:{colour(self.judge)}"
        return el(
            f"div.stage.two-judges.{style}.{self.run.algorithm}",
            sentence_box(h("merges.ask")),
            children,
            style=rival,
        )

    def ranks_panel(self) -> Html:
        sides = [el(f"b.name.{name}", t(f"judges.side.{name}")) for name in self._min_counts]
        heading = el("span.spread", el("span", h("judges.ranks")), slot("onward", "span"))
        return panel("ranks", heading, el("div.sides", sides), canvas("ranks", t("judges.ranks_label")))

    def charts(self) -> dict[str, Spec]:
        own = {
            "ranks": charts.ranks(self.run.algorithm, self.judge, self._rows),
            "cloud": charts.cloud(t("cloud.x"), t("cloud.y")),
        }
        return own | (self._gains.charts() if self._gains else {})

    def datasets(self) -> dict[str, Rows]:
        return self._gains.datasets() if self._gains else {}

    def marks(self) -> dict[str, list[int]]:
        return {"differ": self.differing, "forced": what_if.forced_steps(self.run)}

    def frame(self, step: int) -> Frame:
        log, state = self.log, self.log.state(step)
        both = leader, judge = self._opinions(state)
        forced = self._forced(step)
        pairs = opinions.shown_pairs(leader, judge, forced, self._rows)
        slots = {
            "position": position(step, log.steps),
            "sentence": [el("p", self._sentence(step, leader, judge, forced))],
            "dictionary_title": dictionary.heading(log, step, self.run.algorithm),
            "dictionary": self._dictionary(state, leader, judge),
            "pairs": [self._table_row(state, pair, both, forced) for pair in pairs],
            "onward": self._onward(step),
        }
        data = {"ranks": self._ranks(state, pairs, both), **cloud.rows(log, state, both)}
        return Frame(slots, data | (self._gains.at(step) if self._gains else {}))

    def peeks(self, step: int) -> dict[str, Slots]:
        state = self.log.state(step)
        pairs = opinions.shown_pairs(*self._opinions(state), self._forced(step), self._rows)
        return {str(pair): self._peek(state, pair) for pair in pairs}

    def _peek(self, state: State, pair: int) -> Slots:
        chips = self.run.chips.pair(*(self.log.tokens[token] for token in state.parts(pair)))
        return {"dictionary": dictionary.where(self.log, state.step, state.gaps(pair), chips)}

    def _forced(self, step: int) -> int | None:
        return self.log.merges[step].pair if step < self.steps and self.log.merges[step].forced else None

    def _opinions(self, state: State) -> tuple[Opinion, Opinion]:
        leader, judge = (Opinion(self.log, state, *each) for each in self._min_counts.items())
        return leader, judge

    def _sentence(self, step: int, leader: Opinion, judge: Opinion, forced: int | None) -> Html:
        taken = None if forced is None else leader.of(forced)
        notes = [
            h("judges.forced", pair=working.pair(self.log, taken)) if taken else None,
            working.stop(self.log) if step == self.log.steps and not leader.choice else None,
        ]
        if leader.choice:
            ended = h(f"judges.last.{self.log.stop}") if step == self.log.steps else None
            return join([ended, opinions.sentence(self.log, leader, judge), el("span.aside", notes)], " ")
        if judge.choice:
            notes.append(
                h(
                    "judges.goes_on",
                    judge=algorithm_label(self.judge),
                    pair=working.pair(self.log, judge.choice),
                )
            )
        return join(notes, " ")

    def _dictionary(self, state: State, leader: Opinion, judge: Opinion) -> list[Html]:
        chosen = {line: each for line, each in (("a", leader), ("b", judge)) if each.choice}
        gaps = {line: state.gaps_to_close(each.top[0].pair) for line, each in chosen.items()}
        rows = dictionary.Dictionary(self.log, state.step, gaps)
        if dictionary.is_small(self.log):
            return rows.whole()
        if leader.choice and judge.choice and leader.choice.pair == judge.choice.pair:
            return rows.section("judges.both_words", gaps["a"], 8) + rows.just_merged(2)
        sections = [
            rows.section("judges.words", gaps[line], 4, name=algorithm_label(each.algorithm))
            for line, each in chosen.items()
        ]
        return [row for section in sections or [rows.commonest(8)] for row in section] + rows.just_merged(2)

    def _onward(self, step: int) -> list[Html]:
        later = bisect_right(self.differing, step)
        if later == len(self.differing):
            return []
        return [
            el(
                "button.link.onward",
                t("judges.onward"),
                type="button",
                data_jump=self.differing[later],
                data_key="onward",
            )
        ]

    def _table(self) -> Html:
        names = [t(f"judges.column.{name}") for name in ("pair", "count", "left", "right", "ratio", "gain")]
        names[0] = names[0] if self.live else t("table.pair")
        names += [t("judges.column.rank", name=t(f"algorithm.{name}")) for name in self._min_counts]
        head = el("thead", el("tr", [el("th", name, scope="col") for name in names]))
        table = el("table.figures", head, slot("pairs", "tbody", data_glide=True))
        return el("section.panel.numbers", scroller("div", t("judges.table_label"), table))

    def _table_row(self, state: State, pair: int, both: tuple[Opinion, Opinion], forced: int | None) -> Html:
        parts = state.parts(pair)
        chips = self.run.chips.row(self.log.tokens[token] for token in parts)
        name = what_if.force_button(
            "button.plain", pair, chips, live=self.live, title=self.live and t("candidates.hint")
        )
        ratio, gain = (SCORES[name].value(state, pair) for name in ("ratio", "gain"))
        fraction = None if is_long_fraction(ratio) or ratio == 1 else f"{show_score(ratio)} "
        counts = [int(state.pair_counts[pair]), *(int(state.token_counts[token]) for token in parts)]
        cells: list[Child] = [
            *counts,
            [fraction, el("span.aside" if fraction else "span", show_decimal(ratio))],
            show_score(gain),
        ]
        badge = el("span.badge.forced", t("badge.forced")) if pair == forced else None
        return el(
            f"tr.{_role(pair, both)}",
            el("td", name, " ", badge),
            [el("td", cell) for cell in (*cells, *(_rank(opinion, pair) for opinion in both))],
            data_key=pair,
            data_peek=pair,
        )

    def _ranks(self, state: State, pairs: list[int], both: tuple[Opinion, Opinion]) -> Rows:
        rows: Rows = [
            {"key": pair, "name": cloud.name(self.log, state, pair), "role": _role(pair, both)}
            for pair in pairs
        ]
        for side, opinion in enumerate(both, 1):
            order, best = opinion.order(pairs), float(opinion.top[0].score) if opinion.top else 0
            for row in rows:
                found = opinion.of(row["key"])
                row[f"y{side}"] = order.index(row["key"])
                row[f"x{side}"] = max(0, float(found.score) / best) if found and best > 0 else 0
                row[f"rank{side}"] = _rank(opinion, row["key"])
                row[f"score{side}"] = short_score(found.score) if found else t("judges.too_rare")
        return rows


def _rank(opinion: Opinion, pair: int) -> str:
    found = opinion.of(pair)
    return f"{found.rank:,}" if found else "–"


def _role(pair: int, both: tuple[Opinion, Opinion]) -> str:
    first, second = (opinion.choice is not None and opinion.choice.pair == pair for opinion in both)
    return "both" if first and second else "leader" if first else "judge" if second else "other"
