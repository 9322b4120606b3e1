"""Real models: is this what GPT-2, BERT and T5 really do? The lineup is real models, and the user's own."""

from dataclasses import replace

from mergelab.controls import Group
from mergelab.i18n import t
from mergelab.run import Run, train
from mergelab.screens.common import corpus
from mergelab.screens.languages import screen as languages
from mergelab.screens.screen import Notice, Parts, Screen, Top
from mergelab.screens.segment import details, lineup, older_links, real_lineup, real_picker, screen
from mergelab.screens.segment.lineup import Member
from mergelab.screens.segment.real_lineup import UPLOAD, YOURS, Opened
from mergelab.screens.segment.screen import Lineup
from mergelab.state import changes
from mergelab.state.state import State
from mergelab.views.html import action
from mergelab.views.rows import toggle
from mergelab.work import Work
from tokenizer.settings import check_choice

#: The page's views, each with its headline. The last two are the screen in `languages/`.
VIEWS = {"tokens": "models", "cost": "models_cost", "continue": "models_continue"}
DETAILS = ("trace", "tree", "split", "stages", "first")
SAMPLE = "Unbelievably brutalist 한글"
#: In characters. Ids help in a sentence, and crowd a page.
SENTENCE = 120


def draw(state: State, work: Work) -> Parts:
    view = state.get("detail") if state.get("detail") in VIEWS else "tokens"
    has_own = bool(state.corpus or state.visit) and view != "continue"
    names = {name: t(f"models.view.{name}") for name in VIEWS}
    pickers = (
        [languages.corpus_picker(state)] if view == "continue" else [corpus.picker(state, 210)] * has_own
    )
    views = corpus.buttons_or_list("view", t("models.view.label"), names, view, 160)
    # The pickers' group is always there, so that the menu stays open.
    yield Top(
        VIEWS[view], [*views, Group("corpus_place", pickers, width="content"), real_picker.button(state)]
    )
    found = real_lineup.open_models(state, work, real_lineup.chosen(state))
    if status := real_picker.status(state, found):
        yield Notice(status, urgent=True)
    if not found.models:
        yield real_picker.welcome(state, found)
        return
    runs = train(work, state.recipe()) if has_own else []
    members = [
        lineup.real(name, real_lineup.title(state, name), model) for name, model in found.models.items()
    ]
    members += map(_yours, runs)
    if view == "continue":
        yield from languages.teach(state, work, members, found.models)
    elif view == "cost":
        yield from languages.cost(state, members)
    else:
        yield from screen.draw(state, work, _lineup(state, members, found))
    for run in runs:
        yield from corpus.provenance(run)


def _yours(run: Run) -> Member:
    caption = lineup.sized(run.algorithm, len(run.log.vocabulary_ids()))
    return replace(lineup.trained(run.algorithm, run), name=YOURS, title=t("models.yours"), caption=caption)


def _lineup(state: State, members: list[Member], found: Opened) -> Lineup:
    text, file = state.get("text", SAMPLE), found.models.get(UPLOAD)
    ids = state.get("ids", changes.as_text(len(text) <= SENTENCE)) == "true"
    own = (
        None if lineup.named(members, YOURS) else action("button.link", "open", "own", t("models.train_own"))
    )
    assumed = list(real_picker.assumptions(real_lineup.title(state, UPLOAD), file.value)) if file else []
    tools = t("models.hint"), [toggle("ids", ids), own]
    return Lineup(members, [], "", DETAILS, text, markers=True, ids=ids, tools=tools, extras=assumed)


def _choose_view(state: State, view: str, _: object) -> State:
    check_choice("view", view, tuple(VIEWS))
    return changes.set_params(state, detail=None if view == "tokens" else view)


def _open_merge(state: State, step: str, _: object) -> State:
    return changes.go(
        changes.look_at(state, "merges", state.source.name, state.recipe().options), int(step) - 1
    )


SCREEN = Screen(
    "models",
    draw,
    parameters={
        **screen.PARAMETERS,
        **real_lineup.PARAMETERS,
        **languages.PARAMETERS,
        "detail": (*details.DETAILS, "cost", "continue"),
    },
    actions={
        **screen.ACTIONS,
        **real_lineup.ACTIONS,
        **languages.ACTIONS,
        "view": _choose_view,
        "step": _open_merge,
    },
    arrive=older_links.rewritten,
)
