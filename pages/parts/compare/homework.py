"""“Check my homework”: a dialog that marks a student's own list of merges."""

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
from tokenizer.checking.reading import read_merges
from tokenizer.checking.replay import Marked
from tokenizer.checking.report import Mistake, Report
from tokenizer.checking.written import text_of
from tokenizer.errors import InputError
from tokenizer.text.display import short_score

SIGNS = {"best": ("good", "✓"), "tie": ("good", "=")}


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
        listed, infers = read_merges(text), current().settings().get("marker", "auto") == "auto"
        recipe = run.recipe.but(force=(), min_count=run.log.settings.min_count)
        task = Task(
            f"homework {recipe.key} {infers} {text}",
            recipes.mark_homework,
            (recipe, listed, infers),
            recipe.source.light,
        )
        (report,) = runs.wait([task], "progress.working")
    except InputError as error:
        st.html(notices.box("error", explain(error)))
        return
    st.html(el("div.sheet.homework", summary(report), _table(report)))
    if report.log.steps and st.button(t("homework.replay")):
        _replay(report, run)


def summary(report: Report) -> Html:
    marker = t(f"settings.marker.{report.settings.marker}")
    lines = [
        _first_wrong(report, report.mistake)
        if report.mistake
        else h("homework.all_right", n=len(report.marks)),
        h("homework.other_marker", marker=marker) if report.marker_inferred else None,
        *(h("homework.skipped", line=line, text=text[:80]) for line, text in report.read.skipped[:10]),
    ]
    return notices.box("success" if report.right else "error", [el("p", line) for line in lines if line])


def _first_wrong(report: Report, mistake: Mistake) -> Html:
    log, step = report.log, report.first_wrong
    state, algorithm = log.state(mistake.step), log.settings.algorithm
    sentences = []
    for key, pair in (("homework.wrong", mistake.yours), ("homework.better", mistake.best)):
        if pair:
            sums = working.arithmetic(log, state, pair, algorithm)
            sentences.append(h(key, step=step, pair=working.pair(log, pair), working=sums))
    if mistake.mark and not mistake.yours:
        sentences.insert(0, h("homework.absent", step=step, written=_written(mistake.mark)))
    if mistake.kind in ("count", "result", "stopped"):
        sentences[1:] = [h(f"homework.why.{mistake.kind}")]
    return join(sentences, " ")


def _table(report: Report) -> Html:
    names = ("table.step", "homework.yours", "table.score", "homework.verdict")
    rows = [_row(report, number, mark) for number, mark in enumerate(report.marks, 1)]
    return table("", t("homework.label"), map(t, names), rows, words=(1, 3))


def _row(report: Report, number: int, mark: Marked) -> Html:
    log, (tone, sign) = report.log, SIGNS.get(mark.label, ("bad", "✕"))
    pair, score = _written(mark), "–"
    if mark.score is not None:
        pair, score = Chips(log.settings).rule(*mark.tokens), short_score(mark.score)
    badge = el(f"span.badge.{tone}", f"{sign} {t(f'homework.mark.{mark.label}')}", data_verdict=mark.label)
    return el("tr", el("td", number), el("td.words", pair), el("td", score), el("td.words", badge))


def _written(mark: Marked) -> Html:
    return join([el("code", word_label(text_of(name))) for name in mark.written.names], " + ")


def _replay(report: Report, run: Run) -> None:
    """Only the merges that the algorithm would not have made itself need forcing."""
    view, log = current(), report.log
    replayed = {
        "marker": log.settings.word_marker,
        "merges": max(log.steps, run.log.steps),
        "vocab_size": None,
    }
    view.look_at(
        view.page, view.source, view.settings() | replayed | {"force": log.settings.force}, replay=True
    )
    st.rerun()
