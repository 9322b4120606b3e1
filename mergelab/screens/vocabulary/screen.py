"""Vocabulary: which tokenizer suits this text, and what does one vocabulary hold?"""

from mergelab.i18n import t
from mergelab.screens.common import corpus, settings
from mergelab.screens.lineup import choice, editor
from mergelab.screens.screen import Parts, Screen, Top, menu
from mergelab.screens.vocabulary import comparing, inside, saving
from mergelab.state.state import State
from mergelab.work import Work
from tokenizer.algorithms import PRUNING

VIEWS = ("compare", "words", "inside")


def draw(state: State, work: Work) -> Parts:
    # Older links have no `view`, and show by their other parameters what they are about.
    is_inside = (
        state.get("view", "inside" if state.page_params.keys() & inside.PARAMETERS.keys() else "") == "inside"
    )
    downloads = (inside.downloads if is_inside else saving.downloads)(state, work)
    pruning = [name for name in choice.names(state) if name in PRUNING]
    tools = [
        corpus.picker(state),
        editor.button(state),
        menu(state, "save", t("save.title"), downloads, 420, icon="download"),
        *settings.button(state, usual_length=is_inside, beside=pruning),
    ]
    yield Top("vocabulary_inside" if is_inside else "vocabulary", tools)
    yield from (inside.draw if is_inside else comparing.draw)(state, work)


SCREEN = Screen(
    "vocabulary",
    draw,
    parameters={"view": VIEWS, "method": str, **comparing.PARAMETERS, **inside.PARAMETERS},
    actions={**editor.ACTIONS, **comparing.ACTIONS, **inside.ACTIONS},
)
