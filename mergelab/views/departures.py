"""What makes a run's result differ from the textbook's, said wherever that result is shown."""

from mergelab.i18n import h, t
from mergelab.run import AnyRun
from mergelab.views.html import Html, el


def badges(run: AnyRun) -> list[Html]:
    """Short enough to stand beside the run's name."""
    overruled, least = len(run.log.overruled), run.log.settings.min_count
    why = t("floor.why") if run.recipe.auto_min_count else None
    found = [
        el("span.departure.overruled", h("departure.overruled", n=overruled)) if overruled else None,
        el("span.departure", h("departure.min_count", least=least), title=why) if least > 1 else None,
    ]
    return [badge for badge in found if badge]


def min_counts(by_algorithm: dict[str, int]) -> list[Html]:
    """A sentence for each algorithm that leaves pairs out."""
    return [
        el("span", h("compare.floor", name=t(f"algorithm.{name}"), least=least))
        for name, least in by_algorithm.items()
        if least > 1
    ]
