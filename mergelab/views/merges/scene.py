"""The Merges page's scene: one run, step by step."""

from dataclasses import replace
from functools import cached_property

from mergelab.i18n import h, t
from mergelab.identity import remembered
from mergelab.run import Run
from mergelab.views import dictionary, rule_list, watch, what_if, working
from mergelab.views.charts import canvas, series
from mergelab.views.html import Html, action, el, join, panel, scroller, slot
from mergelab.views.merges import charts
from mergelab.views.merges.moment import Moment
from mergelab.views.player import position, sentence_box
from mergelab.views.scenes import Frame, Rows, Scene, Slots, Spec
from tokenizer.merging.log import MergeLog
from tokenizer.merging.ranking import Candidate
from tokenizer.text.display import short_score

#: A vocabulary is shown whole up to the first size, and beyond it only its newest tokens.
ALL_TOKENS, NEWEST_TOKENS = 80, 24


class MergesScene(Scene):
    run: Run
    watched: str = ""
    #: The same run without its forced merges.
    plain: Run | None = None

    @property
    def log(self) -> MergeLog:
        return self.run.log

    @property
    def steps(self) -> int:
        return self.log.steps

    @property
    def window(self) -> int:
        return self.run.window

    @cached_property
    def _rules(self) -> rule_list.RuleList:
        return rule_list.RuleList(self.log)

    @cached_property
    def _unwatched(self) -> "MergesScene":
        """Every watched word makes a scene of its own, but a class shares the rest of each frame."""
        return replace(self, watched="")

    def layout(self) -> Html:
        columns = [
            el("div.column", self.dictionary_panel(), self.watch_panel(watch.box() if self.live else None)),
            self.candidates_panel(),
            el("div.column.side", self.rules_panel(), self.tokens_panel(), self.length_panel()),
        ]
        banner = what_if.banner(self.run, self.plain, live=self.live)
        return el(f"div.stage.fills.{self.run.algorithm}", sentence_box(), banner, el("div.merges", columns))

    def watch_panel(self, box: Html | None = None) -> Html:
        return panel(
            "watch", h("watch.title"), box, scroller("div", t("watch.label"), slot("watch", "div.watched"))
        )

    def rules_panel(self) -> Html:
        return panel("rules", h("rules.title"), rule_list.box("rules"))

    def tokens_panel(self) -> Html:
        tokens = scroller("div.pinned", t("tokens.label"), slot("tokens", "div.chips"))
        return panel("tokens", slot("tokens_title", "span"), tokens)

    def length_panel(self) -> Html:
        return panel("length", slot("length_title", "span"), canvas("length", t("length.label")))

    def dictionary_panel(self) -> Html:
        return dictionary.box(self.log, "dictionary")

    def candidates_panel(self) -> Html:
        rows = slot("candidates", "div.candidate-rows", data_glide=True)
        race = el(
            "div.race", canvas("candidates", t("candidates.label")), rows, style=f"--rows:{charts.ROWS}"
        )
        return panel("candidates", slot("candidates_title", "span.spread"), race, self._floor())

    def charts(self) -> dict[str, Spec]:
        return {"candidates": charts.candidates(), "length": charts.length()}

    def datasets(self) -> dict[str, Rows]:
        return {"lengths": series(self.log.lengths)}

    def marks(self) -> dict[str, list[int]]:
        return {"forced": what_if.forced_steps(self.run)}

    def frame(self, step: int) -> Frame:
        return self._unwatched._training_frame(step).plus({"watch": watch.rows(self.run, step, self.watched)})

    @remembered(1_000)
    def _training_frame(self, step: int) -> Frame:
        log, moment = self.log, Moment(self.log, step, charts.ROWS)
        more = self.live and step == log.steps and moment.listed and log.stop in ("merges", "vocab_size")
        further = action("button.link", "further", step, t("stop.further")) if more else None
        slots = {
            "position": position(step, log.steps),
            "sentence": [el("p", moment.sentence(), " ", further)],
            "dictionary_title": dictionary.heading(log, step),
            "dictionary": dictionary.rows(log, step, moment.gaps),
            "candidates_title": self._candidates_title(moment),
            "candidates": [self._candidate(moment, each) for each in moment.listed]
            or [el("p.empty", h("candidates.none"))],
            "rules": self._rules.at(step),
            "length_title": [el("span", h("length.title", start=log.lengths[0], now=log.lengths[step]))],
            **self._vocabulary(moment),
        }
        return Frame(
            slots, {"candidates": self._bars(moment), "length": [{"step": step, "value": log.lengths[step]}]}
        )

    def peeks(self, step: int) -> dict[str, Slots]:
        moment = Moment(self.log, step, charts.ROWS)
        return {str(candidate.pair): self._peek(moment, candidate) for candidate in moment.listed}

    def _peek(self, moment: Moment, candidate: Candidate) -> Slots:
        pair = working.pair(self.log, candidate)
        sentence = h("candidates.peek", pair=pair, working=moment.arithmetic(candidate), rank=candidate.rank)
        hint = el("span.aside", h("candidates.hint")) if self.live and candidate != moment.taken else None
        rows = dictionary.where(self.log, moment.step, moment.state.gaps(candidate.pair), pair)
        return {"sentence": [el("p", sentence, " ", hint)], "dictionary": rows}

    def _candidates_title(self, moment: Moment) -> list[Html]:
        title = h(f"candidates.title.{self.run.algorithm}", step=moment.step + 1)
        shown, total = len(moment.listed), len(moment.ranking)
        asides = [h("candidates.of", shown=shown, n=total)] * (total > shown) + [
            h("candidates.click")
        ] * self.live
        aside = join(asides, " · ")
        return [el("span", title), el("span.aside", aside if total else "")]

    def _candidate(self, moment: Moment, candidate: Candidate) -> Html:
        chips = self.run.chips.row(
            self.log.tokens[token] for token in (candidate.left_id, candidate.right_id)
        )
        role = _role(moment, candidate)
        forced = role == "winner" and moment.merge and moment.merge.forced
        name = "forced" if forced else role
        badge = el(f"span.badge.{name}", t(f"badge.{name}")) if role != "other" else None
        children = chips, el("span.unseen", short_score(candidate.score)), badge
        selector = f"button.candidate.{'choosable' * self.live}"
        return what_if.force_button(
            selector, candidate.pair, children, live=self.live, data_peek=candidate.pair
        )

    def _bars(self, moment: Moment) -> Rows:
        longest = max((float(each.score) for each in moment.listed), default=0)
        return [
            {
                "key": each.pair,
                "y": row,
                "x": max(0, float(each.score) / longest) if longest > 0 else 0,
                "label": short_score(each.score),
                "role": _role(moment, each),
            }
            for row, each in enumerate(moment.listed)
        ]

    def _vocabulary(self, moment: Moment) -> dict[str, list[Html]]:
        ids, counts, chips = self.log.vocabulary_ids(moment.step), moment.state.token_counts, self.run.chips
        shown = ids if len(ids) <= ALL_TOKENS else ids[-NEWEST_TOKENS:]
        older = [el("span.older", h("tokens.older", n=len(ids) - len(shown)))] * (shown != ids)
        newest = [chips(self.log.tokens[token], "" if counts[token] else "spent") for token in shown]
        title = h("tokens.title", n=len(ids), used=(counts > 0).sum())
        return {"tokens_title": [el("span", title, title=t("tokens.help"))], "tokens": older + newest}

    def _floor(self) -> Html | None:
        least = self.log.settings.min_count
        if least == 1:
            return None
        return el("p.help", h("floor.auto" if self.run.recipe.auto_min_count else "floor.set", least=least))


def _role(moment: Moment, candidate: Candidate) -> str:
    if candidate == moment.taken:
        return "winner"
    return "tie" if candidate.rank == 1 and candidate.tied > 1 and moment.taken else "other"
