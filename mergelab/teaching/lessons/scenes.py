"""The full pages' scenes, cut down to the panels that a lesson is about."""

from dataclasses import field
from functools import cached_property

from mergelab.i18n import h, t
from mergelab.views import dictionary, rule_list
from mergelab.views.charts import canvas, series
from mergelab.views.compare.gains import Gains
from mergelab.views.compare.judges import JudgesScene
from mergelab.views.html import Html, el, panel, slot
from mergelab.views.merges import candidates, charts, vocabulary
from mergelab.views.merges.scene import MergesScene
from mergelab.views.player import sentence_box
from mergelab.views.scenes import Frame, Rows, Spec
from tokenizer.merging.log import MergeLog

STAND_INS = "ZYXWVU"


class LessonMerges(MergesScene):
    """The dictionary beside one other panel, named as its method `<beside>_panel` is."""

    live: bool = field(default=False, kw_only=True)
    beside: str = field(kw_only=True)

    def layout(self) -> Html:
        panels = el(
            "div.duo", dictionary.box(self.log, "dictionary"), getattr(self, f"{self.beside}_panel")()
        )
        return el(f"div.stage.{self.run.algorithm}", sentence_box(), panels)

    def candidates_panel(self) -> Html:
        return panel(
            "candidates", h("lesson.candidates"), candidates.box(), slot("candidates_count", "div.foot")
        )

    def watch_panel(self) -> Html:
        return panel("watch", el("b", t("watch.title")), slot("watch", "div.watched"))

    def rules_panel(self) -> Html:
        return panel("rules", h("lesson.rules"), rule_list.box("rules"))

    def tokens_panel(self) -> Html:
        return panel(
            "tokens", h("lesson.vocabulary"), vocabulary.box(), el("p.help", slot("tokens_note", "span"))
        )

    def length_panel(self) -> Html:
        return panel("length", slot("length_title", "span"), canvas("length", t("length.label")))

    def charts(self) -> dict[str, Spec]:
        return super().charts() | {"length": charts.length()}

    def datasets(self) -> dict[str, Rows]:
        return {"lengths": series(self.log.lengths)}

    def frame(self, step: int) -> Frame:
        frame, lengths = super().frame(step), self.log.lengths
        titles = {
            "dictionary_title": dictionary.heading(self.log, step),
            "length_title": [el("span", h("length.title", start=lengths[0], now=lengths[step]))],
        }
        return Frame(frame.slots | titles, frame.data | {"length": [{"step": step, "value": lengths[step]}]})


class Substitutions(LessonMerges):
    """BPE as it was invented: each merged pair is replaced by an unused letter."""

    beside: str = field(default="letters", kw_only=True)

    def letters_panel(self) -> Html:
        return panel("letters", h("lesson.letters"), slot("letters"))

    def frame(self, step: int) -> Frame:
        lines = [
            el(
                "p",
                el("code", lettered(self.log, each)),
                el("span.aside", substitution(self.log, each) if each else ""),
            )
            for each in range(step + 1)
        ]
        return super().frame(step).plus({"letters": lines})


class LessonGains(LessonMerges):
    beside: str = field(default="gain", kw_only=True)

    @cached_property
    def _gains(self) -> Gains:
        return Gains(self.log)

    def gain_panel(self) -> Html:
        return self._gains.panel()

    def charts(self) -> dict[str, Spec]:
        return self._gains.charts()

    def datasets(self) -> dict[str, Rows]:
        return self._gains.datasets()

    def frame(self, step: int) -> Frame:
        return Frame(super().frame(step).slots, self._gains.at(step))


class LessonJudges(JudgesScene):
    live: bool = field(default=False, kw_only=True)

    def layout(self) -> Html:
        return self.stage(
            "", el("div.duo.narrow", dictionary.box(self.log, "dictionary"), self.ranks_panel())
        )


def lettered(log: MergeLog, step: int) -> str:
    """The corpus's one word after `step` merges, with a letter for each new token."""
    return "".join(_letter(log, token) for token in log.dictionary(step)[0].ids)


def substitution(log: MergeLog, step: int) -> str:
    token = log.token_id(step)
    return f"{_letter(log, token)} = {''.join(_letter(log, parent) for parent in log.parents(token) or ())}"


def _letter(log: MergeLog, token: int) -> str:
    step = log.step_made(token)
    return STAND_INS[step - 1] if step else log.tokens[token].text
