"""One text under several models, and one model's stages from text to ids."""

from collections.abc import Sequence

from mergelab.i18n import h, t
from mergelab.run import Run
from mergelab.views.chips import word_label
from mergelab.views.html import Child, Html, action, el, join
from mergelab.views.models.loaded import Loaded
from mergelab.views.token_row import token_row
from tokenizer.real import OFFERED, Explanation

MOST_TOKENS, MOST_WORDS, MOST_CHARACTERS = 80, 40, 160


def comparison(
    explained: Sequence[tuple[Loaded, Explanation]], chosen: Loaded | None, run: Run, text: str
) -> Html:
    rows = []
    for each, found in explained:
        name = action(
            "button.choice",
            "model",
            each.name,
            each.title,
            aria_pressed=str(each == chosen).lower(),
        )
        remove = (
            action("button.link", "remove", each.name, t("models.remove"))
            if each.name not in OFFERED
            else None
        )
        size = el("small", h("models.size", n=each.model.size), " ", remove)
        rows.append(
            _row(
                [name, size],
                len(found.ids),
                token_row(each.chips, found.pieces, found.ids, MOST_TOKENS),
                each.name,
            )
        )
    own = run.log.tokenizer().encode(text)
    facts = {"name": t(f"algorithm.{run.algorithm}"), "n": len(run.log.vocabulary_ids())}
    name_cell = [el("b", t("models.yours")), el("small", h("models.yours_size", **facts))]
    rows.append(
        _row(name_cell, len(own.ids), token_row(run.chips, own.pieces, own.ids, MOST_TOKENS), "yours")
    )
    head = el(
        "tr",
        [
            el("th", t(key), scope="col")
            for key in ("models.column", "segment.column.tokens", "models.pieces")
        ],
    )
    return el("div.lineup.wrapping", el("table", el("thead", head), el("tbody", rows)))


def stages(each: Loaded, found: Explanation, text: str, chosen: int | None) -> Html:
    words = [
        action(
            "button.choice", "word", index, word_label(word.word), aria_pressed=str(index == chosen).lower()
        )
        for index, word in enumerate(found.words[:MOST_WORDS])
    ]
    more = h("list.more", n=len(found.words) - MOST_WORDS) if len(found.words) > MOST_WORDS else None
    changed = found.normalized != text
    jamo = changed and any("\u1100" <= char <= "\u11ff" for char in found.normalized[:MOST_CHARACTERS])
    normalized = [_text(found.normalized), " ", el("span.aside", t("stages.jamo") if jamo else "")]
    lines: dict[str, Child] = {
        "text": _text(text),
        "normalized": normalized if changed else el("span.aside", t("stages.unchanged")),
        "words": el("div.choices", words, more) if words else None,
        "tokens": token_row(each.chips, found.pieces, most=MOST_WORDS),
        "ids": el(
            "span.decoded", " ".join(map(str, found.ids[:MOST_WORDS])), " …" * (len(found.ids) > MOST_WORDS)
        ),
        "special": _special(found),
    }
    terms = [
        [el("dt", t(f"stages.{name}")), el("dd", line, data_stage=name)]
        for name, line in lines.items()
        if line
    ]
    remarks = [h(f"models.note.{code}") for code in (*each.model.notes, found.untraced) if code]
    if found.dropped:
        remarks.append(h("models.note.dropped", tokens=each.chips.row(found.dropped[:8])))
    heading = el("h2", h("stages.title", name=each.title))
    return el(
        "section.panel", heading, el("dl.stages", terms), [el("p.notice", remark) for remark in remarks]
    )


def _row(name: Child, count: int, chips: Html, key: str) -> Html:
    return el("tr", el("th", name, scope="row"), el("td.total", count), el("td", chips), data_model=key)


def _text(text: str) -> Html:
    return el("span.decoded", word_label(text, MOST_CHARACTERS))


def _special(found: Explanation) -> Html:
    places = {"before": found.special_before, "after": found.special_after}
    parts = [
        h(
            f"stages.{place}",
            tokens=join(
                [[el("span.chip.spent", name, data_token=name), f" {number}"] for name, number in tokens],
                ", ",
            ),
        )
        for place, tokens in places.items()
        if tokens
    ]
    return join(parts, " · ") if parts else el("span.aside", t("stages.no_special"))
