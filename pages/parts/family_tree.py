"""The family tree, with its token kept in the address."""

from collections.abc import Callable, Sequence

from mergelab.views.chips import Chips
from mergelab.views.family_tree import Parents, choices, chooser
from pages.host.mount import Actions, board
from pages.host.session import current
from tokenizer.text.tokens import Token


def show(
    tokens: Sequence[Token], chips: Chips, parents: Parents, open_step: Callable[[int], object] | None = None
) -> None:
    """Let the user choose one of the tokens. With `open_step`, each merge is a link."""
    view, offered = current(), choices(tokens)
    actions: Actions = {"token": lambda index: view.set("token", offered[int(index)].text)}
    if open_step:
        actions = {**actions, "step": lambda step: open_step(int(step))}
    board("tree", chooser(offered, view.get("token"), chips, parents, linked=bool(open_step)), actions)
