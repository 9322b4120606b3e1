"""“Watch a word”: the user's words, segmented by the tokenizer as it stands at each step."""

from collections.abc import Callable

from mergelab.i18n import h, t
from mergelab.run import Run
from mergelab.views.chips import Chips, word_label
from mergelab.views.html import Html, el, join
from tokenizer.corpora import BUILT_IN
from tokenizer.encoding.segmenting import Segmented
from tokenizer.text.tokens import CONTINUES, END, Token, show_bytes
from tokenizer.text.words import split_words

MOST_CHARACTERS = 120
MOST_FAULTS = 3


def text(run: Run, typed: str | None = None) -> str:
    """What the user typed, or else words that suit the corpus."""
    built_in = BUILT_IN.get(run.recipe.source.name)
    sample = built_in.sample if built_in else max(run.log.words[:50], key=len).strip()[:24]
    return (sample if typed is None else typed)[:MOST_CHARACTERS]


def box() -> Html:
    attributes = {"aria_label": t("watch.label"), "placeholder": t("watch.placeholder")}
    return el(
        "input.field",
        type="text",
        data_input="text",
        maxlength=MOST_CHARACTERS,
        spellcheck="false",
        **attributes,
    )


def rows(run: Run, step: int, typed: str) -> list[Html]:
    model, chips = run.log.tokenizer(step), run.chips
    words = [model.segment(word) for word in dict.fromkeys(split_words(typed, model.settings))]
    newest = run.log.parents(run.log.token_id(step)) if step else None
    halves = [run.log.tokens[parent] for parent in newest or ()]
    found = [el("span.chips", [_chip(chips, token, halves) for token in word.tokens]) for word in words]
    reasons = dict.fromkeys(filter(None, (why_unknown(word, model.knows) for word in words)))
    return [*found, *(el("p.reason", reason) for reason in reasons)]


def _chip(chips: Chips, token: Token, halves: list[Token]) -> Html:
    return chips.fusing(*halves) if halves and halves[0].join(halves[1]) == token else chips(token)


def why_unknown(word: Segmented, knows: Callable[[Token], bool], messages: str = "unknown") -> Html | None:
    """Name the characters at fault. Under `##`, a letter may be known in one position only."""
    reasons = []
    for symbol in list(dict.fromkeys(word.symbols[fault] for fault in word.faults))[:MOST_FAULTS]:
        forms = [Token(symbol.data), Token(symbol.data, CONTINUES), Token(symbol.data, "", END)]
        plain, inner, final = map(knows, forms)
        if symbol == forms[0]:
            kind = "only_inside" if inner else "only_last" if final else "nowhere"
        else:
            kind = "nowhere" if not plain else "only_first" if symbol.prefix else "never_last"
        reasons.append(h(f"{messages}.{kind}", letter=word_label(show_bytes(symbol.data))))
    return join(reasons, " ") or None
