"""Vocabulary: how large should it be, and what does it compress?"""

import json
from collections.abc import Iterator
from math import ceil

from mergelab import recipes
from mergelab.controls import Columns, Element, Fold, Group, Interactive, Text
from mergelab.i18n import h, t
from mergelab.recipes import LARGE_CORPUS, Curves
from mergelab.run import Run, train
from mergelab.screens.common import corpus, settings
from mergelab.screens.screen import Notice, Parts, Screen, Top, guarded, help_line, text_box
from mergelab.screens.vocabulary import contents, curves, tokens
from mergelab.state import changes
from mergelab.state.address import FROM_ONE
from mergelab.state.state import State
from mergelab.views import departures, notices
from mergelab.views.chips import word_label
from mergelab.views.html import action, el, join
from mergelab.views.turning import page_turner
from mergelab.work import Pending, Task, Work, checked
from tokenizer import limits
from tokenizer.algorithms import MERGING, PRUNING
from tokenizer.errors import InputError
from tokenizer.settings import check_choice
from tokenizer.text.words import split_words

MOST_SEARCHED = 300


def draw(state: State, work: Work) -> Parts:
    yield Top("vocabulary", [corpus.picker(state), *settings.button(state, beside=PRUNING)])
    (run,) = train(work, state.recipe())
    yield from corpus.provenance_above(run)
    if len(run.log.words) < LARGE_CORPUS:
        offer = action("button.link", "everyday", "", t("curve.use_everyday"))
        too_small = notices.box("info", h("curve.too_small", n=len(run.log.words)), " ", offer)
        yield Notice(Interactive("offer", too_small))
    yield Group(None, guarded(_curves(state, work)))
    own = Text("text", t("curve.own_label"), state.get("text"), height=100)
    is_open = state.local.get("own_test", bool(state.get("text")))
    yield Group("unpresented_own", [Fold("local_own_test", t("curve.own"), is_open, [own])])
    title = el("div.below", el("h2", t("makeup.section")))
    altered = [el("p.help", join(badges, " · "))] if (badges := departures.badges(run)) else []
    inside: list[Element] = [Group(None, [title], width="content"), *corpus.algorithm_picker(state), *altered]
    yield Group("inside", inside, across="center", gap="small")
    yield Columns(
        [1, 1], [Group(None, list(_word_lengths(state, run))), Interactive("growth", contents.growth(run))]
    )
    yield from _token_table(state, run)


def measuring(state: State) -> list[Task[Curves]]:
    text = state.get("text").strip()
    return [
        Task(recipes.measure, state.recipe(algorithm=name, force=()), text) for name in (*MERGING, *PRUNING)
    ]


def _curves(state: State, work: Work) -> Iterator[Element]:
    """The first is measured by itself, so that something is seen sooner. The others join it as they come."""
    limits.check("text_chars", len(state.get("text")))
    tasks, own = measuring(state), bool(state.get("text").strip())
    work.result(tasks[0])
    try:
        *merging, pruning = work.outcomes(tasks)
    except Pending as pending:
        yield Interactive(
            "curves", curves.plots([each for each in pending.ready if each], own=own, whole=False)
        )
        raise
    # What only Unigram refuses must not take the other curves away.
    results = [*map(checked, merging), *([] if isinstance(pruning, InputError) else [pruning])]
    yield Interactive("curves", curves.plots(results, own=own))
    if isinstance(pruning, InputError):
        yield notices.left_out(PRUNING[0], pruning)


def _word_lengths(state: State, run: Run) -> Iterator[Element]:
    search, most = state.get("search", contents.sample_search(run)), contents.MOST_FOUND
    words = list(dict.fromkeys(split_words(search[:MOST_SEARCHED], run.log.settings)))
    yield Interactive("lengths", contents.length_plot(run, words[:most]))
    cut = len(words) > most or len(search) > MOST_SEARCHED
    yield help_line(h("lengths.cut" if cut else "lengths.type", n=min(len(words), most)))
    yield text_box("search", search, t("lengths.search"))


def _token_table(state: State, run: Run) -> Iterator[Element]:
    find, order, label = state.get("find"), state.get("sort", tokens.ORDERS[0]), t("vocab_table.find")
    yield el("div.below", el("h2", t("vocab_table.title")), help_line(h("vocab_table.help")))
    yield Text("find", label, find, placeholder=label, live=True, labelled=False, width=360, icon="search")
    if not (found := tokens.matching(run, find, order)):
        yield el("p.empty", h("vocab_table.none", text=word_label(find)))
        return
    pages = ceil(len(found) / tokens.ROWS)
    page = min(state.number("part", 1), pages)  # another corpus may have fewer
    shown = found[(page - 1) * tokens.ROWS : page * tokens.ROWS]
    place = el("span.aside", h("vocab_table.page", page=page, pages=pages, n=len(found)))
    turner = [page_turner(page, pages) if pages > 1 else None, place]
    chosen = tokens.opened(run, shown, state.get("token"))
    yield Interactive("tokens", tokens.browser(run, shown, chosen, order, turner))


def _sort(state: State, order: str, _: object) -> State:
    check_choice("sort", order, tokens.ORDERS)
    return changes.set_params(state, sort=order, part=None)


def _open_merge(state: State, step: str, _: object) -> State:
    return changes.go(
        changes.look_at(state, "merges", state.source.name, state.recipe().options), int(step) - 1
    )


SCREEN = Screen(
    "vocabulary",
    draw,
    parameters={
        "text": str,
        "search": str,
        "find": str,
        "token": str,
        "sort": tokens.ORDERS,
        "part": FROM_ONE,
    },
    actions={
        "everyday": lambda state, *_: changes.look_at(state, "vocabulary", "everyday", {}),
        "find": lambda state, text, _: changes.set_params(state, find=text, part=None),
        "sort": _sort,
        "token": lambda state, name, _: changes.set_params(state, token=json.loads(name)),
        "step": _open_merge,
    },
)
