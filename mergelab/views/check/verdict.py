"""The verdict on a list of merges: right or not, the first wrong merge, its cause, and the hints."""

from mergelab.i18n import h, t
from mergelab.views import conventions, working
from mergelab.views.check import evidence, readback
from mergelab.views.chips import word_label
from mergelab.views.html import Child, Html, action, el, join
from tokenizer.checking.causes import Finding
from tokenizer.checking.report import Mistake, Report
from tokenizer.checking.written import text_of
from tokenizer.settings import CHOICES, Settings

HINTS_OPEN = 2


def sheet(report: Report, page: int, turner: Child = None, *, live: bool = True) -> Html:
    """All of it, with one page of the list as it was read."""
    mistake = report.mistake
    replay = action("button.button", "replay", "", t("check.replay")) if live and report.log.steps else None
    return el(
        "div.sheet.checked",
        el(f"div.notice.{'success' if report.right else 'failed'}.verdict", summary(report), role="status"),
        evidence.of(report, mistake) if mistake else None,
        _reasons(report, live),
        readback.box(report, page, turner, replay),
    )


def judged_under(settings: Settings, *, inferred: bool = False) -> Html:
    note = h("check.inferred") if inferred else None
    return el("p.judged-under", h("check.under"), " ", conventions.listed(settings), ". ", note)


def summary(report: Report) -> list[Html]:
    if report.mistake:
        lines = [
            el("p.ruling", h("check.wrong", n=report.first_wrong)),
            el("p", _fault(report, report.mistake)),
        ]
        if sign := report.doubtful_sign:
            lines.append(el("p", h("check.sign", sign=sign)))
    else:
        lines = [el("p.ruling", h("check.right", n=len(report.read)))]
        if ties := sum(mark.verdict == "tie" for mark in report.marks):
            lines.append(el("p", h("check.ties", n=ties)))
    if report.expected is not None and not report.strict:
        lines.append(el("p", h("check.length", n=len(report.read), expected=report.expected)))
    return lines


def findings(report: Report) -> list[Finding]:
    """The cause, if one is proven, and the hints. The action `adopt` gives a place in this list."""
    return [*([report.proof] if report.proof else []), *report.hints]


def describe(finding: Finding) -> Html:
    facts = {name: _named(name, value) for name, value in finding.facts.items()}
    variant = next((finding.facts[name] for name in _VARIANTS if name in finding.facts), None)
    key = finding.code if variant is None else f"{finding.code}.{str(variant).lower()}"
    why = h(f"check.fault.{key}", **facts)
    return h("check.fault.with_tie", why=why, tie=facts["with_tie"]) if "with_tie" in facts else why


#: Facts that choose between sentences.
_VARIANTS = ("stale", "part", "lowercase", "by_line")


def _named(fact: str, value: object) -> object:
    setting = "tie" if fact == "with_tie" else fact
    if setting == "algorithm":
        return t(f"algorithm.{value}")
    return conventions.value(setting, str(value)) if setting in (*CHOICES, "preset") else value


def _fault(report: Report, mistake: Mistake) -> Html:
    settings, mark, kind = report.settings, mistake.mark, mistake.kind
    facts: dict[str, object] = {
        "expected": report.expected,
        "least": settings.min_count,
        "threshold": f"{settings.min_gain:g}",
        "rule": h(f"working.tie_rule.{settings.tie}"),
    }
    if mark:
        written = mark.written
        facts |= {
            "yours": readback.pair(report, mark),
            "count": mark.count,
            "stated": readback.stated(mark),
            "result": word_label("" if written.result is None else text_of(written.result)),
        }
        if meant := mistake.meant:
            facts["meant"] = working.pair(report.log, meant)
            kind = "unmarked.best" if meant.rank == 1 else "unmarked.lower"
        elif kind == "absent":
            kind = ("no_id", "no_maker", "absent")[len(mark.tokens)]
        elif kind == "wrong":
            kind = f"lower.{settings.traits.score}"
    return h(f"check.mistake.{kind}", **facts)


def _reasons(report: Report, live: bool) -> Html | None:
    said = []
    for place, finding in enumerate(findings(report)):
        key = "check.cause" if finding is report.proof else "check.hint"
        adopt = action("button.link", "adopt", place, t("check.adopt")) if live and finding.settings else None
        sentence = h(key, why=describe(finding), n=finding.reproduces, of=len(report.read))
        said.append(el("p.cause" if finding is report.proof else "p", sentence, " ", adopt))
    if report.mistake and report.mistake.meant:
        # The remedy is to write the marker, so other conventions wait until they are asked for.
        fold = el("details.fold", el("summary", h("check.other_marker")), said)
        return el("div.reasons", fold) if said else None
    if not said and report.mistake and report.mistake.kind in ("wrong", "absent", "tie"):
        said = [el("p.aside", h("check.no_cause"))]
    if rest := said[HINTS_OPEN:]:
        said[HINTS_OPEN:] = [el("details.fold", el("summary", h("check.more_hints", n=len(rest))), rest)]
    return el("div.reasons", join(said)) if said else None
