"""What the same sentence costs in several languages."""

from collections.abc import Callable, Mapping

import altair as alt

from mergelab.i18n import h, t
from mergelab.views.charts import BAR, INK, built_once, canvas, named, spec
from mergelab.views.html import el, panel, table
from mergelab.views.scenes import Board, Spec

# Model-written translations of one sentence.
SENTENCES = {
    "en": "The students are reading books in the library today.",
    "ko": "학생들은 오늘 도서관에서 책을 읽고 있습니다.",
    "de": "Die Studenten lesen heute Bücher in der Bibliothek.",
    "tr": "Öğrenciler bugün kütüphanede kitap okuyor.",
    "ru": "Сегодня студенты читают книги в библиотеке.",
    "ja": "学生たちは今日、図書館で本を読んでいます。",
}

#: From a sentence to its number of tokens and of unknown ones.
Counter = Callable[[str], tuple[int, int]]


def costs(counters: Mapping[str, Counter]) -> Board:
    """A chart for each tokenizer, by its title, all to one scale."""
    counts = [{code: count(sentence) for code, sentence in SENTENCES.items()} for count in counters.values()]
    most = max(tokens for each in counts for tokens, _ in each.values())
    names = [f"cost{number}" for number in range(len(counts))]
    datasets = {
        name: [_row(code, *found, each["en"][0], most) for code, found in each.items()]
        for name, each in zip(names, counts, strict=True)
    }
    panels = [
        panel("cost", el("b", title), canvas(name, t("cost.label", name=title)))
        for name, title in zip(names, counters, strict=True)
    ]
    rows = [
        el("tr", el("td", t(f"cost.language.{code}")), el("td.words", text, lang=code))
        for code, text in SENTENCES.items()
    ]
    sentences = table("", t("cost.sentence"), [t("cost.column"), t("cost.sentence")], rows, words=(1,))
    layout = el(
        "div.sheet", el("p.help", h("cost.help")), el("div.costs", panels), el("div.panel", sentences)
    )
    return Board(layout, {name: _chart(name) for name in names}, datasets)


def _row(code: str, tokens: int, unknown: int, english: int, most: int) -> dict[str, object]:
    label = (
        t("cost.unknown", n=tokens, unknown=unknown)
        if unknown
        else t("cost.times", n=tokens, times=f"{tokens / max(english, 1):.1f}")
    )
    return {
        "code": code,
        "language": t(f"cost.language.{code}"),
        "share": tokens / most,
        "label": str(tokens) if code == "en" and not unknown else label,
    }


@built_once
def _chart(dataset: str) -> Spec:
    y = alt.Y("language:N", sort=None, title=None).axis(
        ticks=False, domain=False, labelPadding=8, labelFontSize=14
    )
    x = alt.X("share:Q", axis=None).scale(domain=[0, 1.55])
    rows = named(dataset).encode(x, y)
    bars = rows.mark_bar(
        cornerRadius=3, size=18, color=alt.expr(f"datum.code == 'ko' ? 'var(--accent)' : '{BAR}'")
    )
    return spec(bars, rows.mark_text(align="left", dx=6, fontSize=14, color=INK).encode(text="label:N"))
