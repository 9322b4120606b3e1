"""What opens below the Real models page's rows: stages and trace, family tree, first rules, languages."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from mergelab.i18n import h, t
from mergelab.run import Run
from mergelab.views.chips import Chips
from mergelab.views.html import Html, el, panel
from mergelab.views.models import languages, overview
from mergelab.views.models.loaded import Loaded
from mergelab.views.trace import trace_scene
from pages.host import toolbar
from pages.host.mount import board
from pages.host.player import play
from pages.host.session import current
from pages.parts import family_tree
from tokenizer.encoding.segmenting import Segmented
from tokenizer.real import Explanation
from tokenizer.text.tokens import Token
from tokenizer.unigram.lattice import points_of

DETAILS = ("trace", "tree", "first", "cost")
RULES_AT_ONCE = 20


def show(models: Sequence[Loaded], chosen: Loaded, found: Explanation, run: Run, text: str) -> None:
    detail = toolbar.switch(
        "detail", {name: t(f"models.detail.{name}") for name in DETAILS}, t("segment.detail.label")
    )
    if detail == "cost":
        counters: dict[str, languages.Counter] = {each.title: partial(_cost, each) for each in models}
        board("costs", languages.costs(counters | {t("models.yours"): partial(_own_cost, run)}))
    elif detail == "trace":
        _trace(chosen, found, text)
    elif not chosen.model.rules:
        st.html(el("p.notice", h("models.no_rules", name=chosen.title)))
    elif detail == "tree":
        family_tree.show(found.pieces[:500], chosen.chips, chosen.model.parents)
    else:
        _first_rules(chosen, run)


def _trace(chosen: Loaded, found: Explanation, text: str) -> None:
    view, words = current(), found.words[: overview.MOST_WORDS]
    busiest = max(range(len(words)), key=lambda index: len(words[index].steps), default=None)
    index = next((index for index, word in enumerate(words) if word.word == view.get("word")), busiest)
    actions = {"word": lambda number: view.choose("word", words[int(number)].word)}
    left, right = st.columns([2, 3], gap="small") if words else (st.container(), st.container())
    with left:
        board("stages", overview.stages(chosen, found, text, index), actions)
    if index is not None:
        with right:
            _replay(chosen, words[index], found.roles[index])


def _replay(chosen: Loaded, word: Segmented, role: str) -> None:
    if role != "word" or not word.symbols:
        st.html(el("p.notice", h(f"models.role.{role}")))
        return
    if points := points_of(word):
        facts = {"tokens": chosen.chips.row(word.tokens[:12]), "cost": f"{points[-1].least:.3f}"}
        st.html(el("p.notice", h("models.best_path", **facts)))
        return
    method, colour = ("merges", "bpe") if chosen.model.kind == "bpe" else ("longest", "wordpiece")
    play(trace_scene(word, method, chosen.model, chosen.chips, colour))


def _first_rules(chosen: Loaded, run: Run) -> None:
    view, rules = current(), chosen.model.rules
    pages = -(-len(rules) // RULES_AT_ONCE)
    page = min(pages, view.number("part", 1, 10**9, least=1))
    first = (page - 1) * RULES_AT_ONCE
    lists = [
        _rule_list(chosen.title, chosen.chips, rules, first),
        _rule_list(t("models.yours"), run.chips, run.log.tokenizer().rules, first),
    ]
    board(
        "first_rules",
        el("div.sheet", el("div.choices", toolbar.page_turner(page, pages)), el("div.plots", lists)),
        {"part": partial(view.set, "part")},
    )


def _rule_list(title: str, chips: Chips, rules: Sequence[tuple[Token, Token]], first: int) -> Html:
    shown = enumerate(rules[first : first + RULES_AT_ONCE], first + 1)
    rows = [el("div.option", el("span.mark", rank), chips.rule(*rule)) for rank, rule in shown]
    return panel("first-rules", h("models.rules", name=title, n=len(rules)), el("div.two-columns", rows))


def _cost(each: Loaded, sentence: str) -> tuple[int, int]:
    tokens = each.model.explain(sentence).tokens
    return len(tokens), sum(token in ("[UNK]", "<unk>") for token in tokens)


def _own_cost(run: Run, sentence: str) -> tuple[int, int]:
    encoding = run.log.tokenizer().encode(sentence)
    return len(encoding.ids), encoding.unknown
