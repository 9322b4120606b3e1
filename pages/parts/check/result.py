"""Judges the list as a job, and shows the verdict."""

from dataclasses import replace
from hashlib import sha256

import streamlit as st

from mergelab import recipes
from mergelab.i18n import explain, h, t
from mergelab.run import Run
from mergelab.views import dictionary, ruling
from mergelab.views.check import evidence, readback, verdict
from mergelab.views.html import Html, action, el
from pages.host import notices, runs, toolbar
from pages.host.jobs import Task
from pages.host.mount import Actions, board
from pages.host.session import current
from pages.host.view import View
from pages.parts.check import entry
from tokenizer.checking.causes import Finding
from tokenizer.checking.report import Report
from tokenizer.errors import InputError
from tokenizer.settings import Settings


def show(start: Run, given: str | bytes, *, strict: bool) -> None:
    """`start` is the run before its first merge."""
    view = current()
    # Only a length that the user chose is asked for. A corpus's own is no part of the exercise.
    chosen = view.settings()
    settings = replace(start.log.settings, merges=chosen.get("merges"), vocab_size=chosen.get("vocab_size"))
    under = st.empty()
    under.html(verdict.judged_under(settings))
    if isinstance(given, str) and not given.strip():
        board("invitation", _invitation(start), {"example": lambda _: entry.show_example(view)})
        return
    try:
        (report,) = runs.wait([_task(view, start, settings, given, strict)], "progress.working")
    except InputError as error:
        st.html(notices.box("warning", el("p.ruling", h("check.no_verdict")), el("p", explain(error))))
        if st.session_state["menu_area"]:
            notices.error(error)
        return
    if report.marker_inferred:
        under.html(verdict.judged_under(replace(settings, marker=report.settings.marker), inferred=True))
    pages = readback.pages(report)
    page = min(view.number("part", readback.opening_page(report), most=10**9, least=1), pages)
    actions: Actions = {
        "part": lambda number: view.set("part", number),
        "adopt": lambda place: adopt(view, report, ruling.findings(report)[int(place)]),
        "replay": lambda _: replay(view, report),
    }
    board("verdict", verdict.sheet(report, page, toolbar.page_turner(page, pages)), actions)


def adopt(view: View, report: Report, finding: Finding) -> None:
    """Choose the settings of a hint. Another algorithm or split must not bring its own marker along."""
    view.change(**finding.settings)
    marker = finding.settings.get("marker", report.settings.marker)
    if view.recipe().settings.word_marker != marker:
        view.change(marker=marker)


def replay(view: View, report: Report) -> None:
    """Only the merges that the algorithm would not have made itself need forcing."""
    log = report.log
    made = {"marker": log.settings.word_marker, "merges": log.steps, "vocab_size": None}
    view.look_at("merges", view.source, view.settings() | made | {"force": log.settings.force}, replay=True)


def _task(view: View, start: Run, settings: Settings, given: str | bytes, strict: bool) -> Task[Report]:
    source = start.recipe.source
    infers = view.settings().get("marker", "auto") == "auto" and not start.reading.prepared
    data = given if isinstance(given, bytes) else given.encode(errors="surrogatepass")
    key = f"judge list {source.key} {settings} {strict} {infers} {type(given)} {sha256(data).hexdigest()}"
    light = source.light and len(given) <= recipes.LIGHT_BYTES
    return Task(key, recipes.judge, (source, settings, given, strict, infers), light)


def _invitation(start: Run) -> Html:
    log = start.log
    example = action("button.link", "example", "", t("check.example"))
    notations = el("ul", [el("li", h(f"check.accepts.{name}")) for name in ("paper", "python", "files")])
    words = evidence.dictionary_at(log, 0, dictionary.rows(log, 0, None, most=6))
    told = el("section", el("h2", h("check.accepts.title")), notations, el("p", example))
    return el("div.sheet.checked", el("div.evidence", words, told))
