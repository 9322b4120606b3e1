"""A few words on the symbols that are not letters, before anyone has to wonder."""

from mergelab.i18n import h
from mergelab.run import AnyRun
from mergelab.views.html import Html, el, join
from tokenizer.text.tokens import CONTINUES, END, START, Token

MARKERS = {
    "end": Token(b"", "", END),
    "attached": Token(b"", "", END),
    "continuation": Token(b"", CONTINUES),
    "start": Token(b"", START),
}


def legend(run: AnyRun, *, plain: bool = True) -> Html:
    """With nothing else to explain, it explains the counts, unless `plain` is off."""
    settings = run.log.settings
    marker = MARKERS.get(settings.word_marker)
    notes = [
        h(f"legend.{settings.word_marker}", chip=run.chips(marker)) if marker else None,
        h("legend.space", chip=run.chips(Token(b" "))) if settings.keeps_spaces else None,
        h("legend.byte") if settings.unit == "byte" else None,
    ]
    return el("span.legend", join(notes, " ") or (h("legend.count") if plain else None))
