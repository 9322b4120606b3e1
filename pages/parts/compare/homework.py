"""“Check my homework”: a dialog that marks a student's own list of merges."""

from collections.abc import Sequence

import streamlit as st

from mergelab import recipes
from mergelab.i18n import explain, h, t
from mergelab.run import Run
from mergelab.views import working
from mergelab.views.chips import Chips, algorithm_label, word_label
from mergelab.views.html import Html, el, join, table
from pages.host import notices, runs
from pages.host.jobs import Task
from pages.host.session import bound_param, current, open_dialog
from tokenizer.checking.homework import Marked, Report
from tokenizer.checking.rule_text import read_rules
from tokenizer.errors import InputError
from tokenizer.settings import CHOICES
from tokenizer.text.display import short_score

SIGNS = {"best": ("good", "✓"), "tie": ("good", "="), "wrong": ("bad", "✕"), "absent": ("bad", "✕")}


def button(run: Run) -> None:
    if st.button(t("homework.open")):
        open_dialog(t("homework.open"), lambda: _body(run))


def _body(run: Run) -> None:
    text = current().get("homework")
    corpus = t(f"corpus.{run.recipe.source.name}")
    st.html(el("p.help", h("homework.help", corpus=corpus, name=algorithm_label(run.algorithm))))
    st.text_area(
        t("homework.label"), height=110, placeholder="e s\nes + t\n(l, o)", **bound_param("homework", text)
    )
    if not (st.button(t("homework.check"), type="primary") or text):
        return
    try:
        rules = read_rules(text)
        recipe = run.recipe.but(force=(), min_count=run.log.settings.min_count)
        task = Task(
            f"homework {recipe.key} {rules}", recipes.mark_homework, (recipe, rules), recipe.source.light
        )
        (report,) = runs.wait([task], "progress.working")
    except InputError as error:
        st.html(notices.box("error", explain(error)))
        return
    st.html(el("div.sheet.homework", summary(report, run), _table(report)))
    if report.log.steps and st.button(t("homework.replay")):
        _replay(report, run)


def summary(report: Report, run: Run) -> Html:
    marker = report.log.settings.word_marker
    wrong = report.first_wrong < len(report.marks)
    lines = [
        _first_wrong(report) if wrong else h("homework.all_right", n=len(report.marks)),
        _conventions(report) if not wrong else None,
        h("homework.other_marker", marker=t(f"settings.marker.{marker}"))
        if marker != run.log.settings.word_marker
        else None,
    ]
    return notices.box("error" if wrong else "success", [el("p", line) for line in lines if line])


def _first_wrong(report: Report) -> Html:
    log, mark = report.log, report.marks[report.first_wrong]
    state, algorithm = log.state(mark.step), log.settings.algorithm
    ranking = log.ranking(state)
    if mark.verdict == "absent":
        yours = h("homework.absent", step=report.first_wrong + 1, written=_written(mark))
    else:
        taken = ranking.find(log.merges[mark.step].pair)
        sums = working.arithmetic(log, state, taken, algorithm)
        yours = h("homework.wrong", step=report.first_wrong + 1, pair=working.pair(log, taken), working=sums)
    best = [
        h(
            "homework.better",
            pair=working.pair(log, each),
            working=working.arithmetic(log, state, each, algorithm),
        )
        for each in ranking.top(1)
    ]
    return join([yours, *best], " ")


def _conventions(report: Report) -> Html:
    if not report.conventions:
        return h("homework.no_convention")
    by_ties: dict[tuple[str, ...], list[str]] = {}
    for marker, ties in report.conventions.items():
        by_ties.setdefault(tuple(ties), []).append(marker)
    options = [
        h("homework.convention", markers=_names("marker", markers), ties=_names("tie", ties))
        for ties, markers in by_ties.items()
    ]
    return join([h("homework.reproduced"), *(el("span.line", option) for option in options)], " ")


def _names(setting: str, values: Sequence[str]) -> Html:
    if len(values) == len(set(CHOICES[setting]) - {"auto"}):
        return h("homework.any")
    return join([el("b", t(f"settings.{setting}.{value}")) for value in values], t("homework.or"))


def _table(report: Report) -> Html:
    names = ("table.step", "homework.yours", "table.score", "homework.verdict")
    rows = [_row(report, number, mark) for number, mark in enumerate(report.marks, 1)]
    return table("", t("homework.label"), map(t, names), rows, words=(1, 3))


def _row(report: Report, number: int, mark: Marked) -> Html:
    log, (tone, sign) = report.log, SIGNS[mark.verdict]
    pair, score = _written(mark), "–"
    if mark.verdict != "absent":
        merge = log.merges[mark.step]
        pair = Chips(log.settings).rule(log.tokens[merge.left_id], log.tokens[merge.right_id])
        score = short_score(merge.score)
    badge = el(
        f"span.badge.{tone}", f"{sign} {t(f'homework.mark.{mark.verdict}')}", data_verdict=mark.verdict
    )
    return el("tr", el("td", number), el("td.words", pair), el("td", score), el("td.words", badge))


def _written(mark: Marked) -> Html:
    return join([el("code", word_label(part)) for part in mark.written if part], " + ")


def _replay(report: Report, run: Run) -> None:
    """Only the merges that the algorithm would not have made itself need forcing."""
    view, log = current(), report.log
    own = {mark.step + 1 for mark in report.marks if mark.verdict == "best"}
    force = tuple(each for each in log.settings.force if each.step not in own)
    replayed = {
        "marker": log.settings.word_marker,
        "merges": max(log.steps, run.log.steps),
        "vocab_size": None,
    }
    view.look_at(view.page, view.source, view.settings() | replayed | {"force": force}, replay=True)
    st.rerun()
