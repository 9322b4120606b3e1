"""The Segment page's Unigram row. It takes longest to train, so it is trained only once it is wanted."""

from mergelab.run import PruningRun
from pages.host import notices, runs
from pages.host.session import current
from tokenizer.algorithms import PRUNING
from tokenizer.errors import InputError


def wanted() -> tuple[str, ...]:
    """The algorithm, if its row is to be shown."""
    view = current()
    return PRUNING if view.prunes or view.get("rows") == "all" or view.get("method") in PRUNING else ()


def train() -> PruningRun | None:
    """What only Unigram refuses must not take the other rows away."""
    view = current()
    try:
        trained = runs.train_any(*(view.recipe(algorithm=name) for name in wanted()))
    except InputError as error:
        notices.left_out(PRUNING[0], error)
        if view.get("method") in PRUNING:
            view.set("method", None)
        return None
    return next((run for run in trained if isinstance(run, PruningRun)), None)
