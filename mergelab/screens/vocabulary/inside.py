"""Inside one vocabulary: how long words are under it, its kinds of token, and every token."""

import json
from collections.abc import Iterator
from math import ceil

from mergelab.controls import Columns, Element, Group, Interactive, Text
from mergelab.i18n import h, t
from mergelab.recipes import Recipe
from mergelab.run import Run, train
from mergelab.screens.common import corpus
from mergelab.screens.lineup import choice, members
from mergelab.screens.screen import Handler, Parts, help_line, text_box
from mergelab.screens.vocabulary import contents, saving, tokens
from mergelab.state import changes
from mergelab.state.address import FROM_ONE, Parameters
from mergelab.state.state import State
from mergelab.views import departures
from mergelab.views.chips import word_label
from mergelab.views.html import action, el, join
from mergelab.views.plot import Plot
from mergelab.views.turning import page_turner
from mergelab.work import Identified, Task, Work
from tokenizer.algorithms import MERGING
from tokenizer.encoding.baselines import METHODS as BASELINES
from tokenizer.settings import check_choice
from tokenizer.text.words import split_words

MOST_SEARCHED = 300


def draw(state: State, work: Work) -> Parts:
    (run,) = train(work, _recipe(state))
    yield from corpus.provenance_above(run)
    title = el("div.below", el("h2", t("makeup.section")))
    altered = [el("p.help", join(badges, " · "))] if (badges := departures.badges(run)) else []
    back = Interactive("unpresented_back", action("button.link", "view", "compare", t("scores.back")))
    head: list[Element] = [Group(None, [title], width="content"), *_chooser(state), *altered, back]
    yield Group("inside", head, across="center", gap="small")
    yield Columns(
        [1, 1], [Group(None, list(_word_lengths(state, run))), Interactive("growth", contents.growth(run))]
    )
    yield from _token_table(state, run)


def downloads(state: State, work: Work) -> Iterator[Element]:
    (run,) = train(work, _recipe(state))
    about = [t("makeup.about", name=t(f"algorithm.{run.algorithm}"), n=run.log.steps), run.log.credit or ""]
    plots = {"lengths": _length_plot(state, run), "makeup": contents.growth(run)}
    yield saving.figures({name: plot.figure(about) for name, plot in plots.items()})
    headings = {name: t(f"vocab_table.{name}") for name in tokens.COLUMNS}
    yield saving.table("tokens", Task(tokens.as_csv, Identified(run.identity, run.log), headings))


def _merging(state: State) -> dict[str, Recipe]:
    """Those of the user's own lineup that have merges to look into."""
    wanted = members.trainings(state, [name for name in state.lineup if name not in BASELINES])
    return {name: recipe for name, recipe in wanted.items() if recipe.settings.algorithm in MERGING}


def _chosen(state: State) -> str | None:
    able = _merging(state)
    return state.get("method") if state.get("method") in able else next(iter(able), None)


def _recipe(state: State) -> Recipe:
    return state.recipe() if (name := _chosen(state)) is None else _merging(state)[name]


def _chooser(state: State) -> list[Element]:
    if (chosen := _chosen(state)) is None:
        return [*corpus.algorithm_picker(state)]
    buttons = [
        action(
            "button.choice",
            "method",
            name,
            choice.title(state, name),
            aria_pressed=str(name == chosen).lower(),
        )
        for name in _merging(state)
    ]
    return [Interactive("member", el("div.choices", buttons))]


def _search(state: State, run: Run) -> tuple[str, list[str]]:
    search = state.get("search", contents.sample_search(run))
    return search, list(dict.fromkeys(split_words(search[:MOST_SEARCHED], run.log.settings)))


def _length_plot(state: State, run: Run) -> Plot:
    return contents.length_plot(run, _search(state, run)[1][: contents.MOST_FOUND])


def _word_lengths(state: State, run: Run) -> Iterator[Element]:
    (search, words), most = _search(state, run), contents.MOST_FOUND
    yield Interactive("lengths", _length_plot(state, run))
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
        changes.look_at(state, "merges", state.source.name, _recipe(state).options), int(step) - 1
    )


PARAMETERS: Parameters = {"search": str, "find": str, "token": str, "sort": tokens.ORDERS, "part": FROM_ONE}
ACTIONS: dict[str, Handler] = {
    "find": lambda state, text, _: changes.set_params(state, find=text, part=None),
    "sort": _sort,
    "token": lambda state, name, _: changes.set_params(state, token=json.loads(name)),
    "step": _open_merge,
}
