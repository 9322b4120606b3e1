"""Puts the layout on the page as a board that can also send a form, move the focus and speak."""

import json
from collections.abc import Callable

from mergelab.teaching.practice.scorecard import Scorecard
from mergelab.views.html import Html
from pages.host.mount import Actions, mount


def show(
    layout: Html,
    card: Scorecard,
    *,
    question: str,
    announcement: str,
    answered: Callable[[list[str]], None],
    actions: Actions,
) -> None:
    """What is typed or ticked survives a new layout for as long as `question` stays the same."""

    def submit(sent: str) -> None:
        asked, *values = json.loads(sent)
        if asked == question:
            answered(list(map(str, values)))

    data: dict[str, object] = {"layout": layout, "question": question, "announcement": announcement}
    score = {"saved": card.saved(), "settled": card.settled}
    own: Actions = {"answer": submit, "restore": card.restore, "clear": lambda _: card.clear()}
    mount("form", "practice_form", data | {"score": score}, {**actions, **own})
