"""The Segment page's first rows, while its other tokenizers are still being trained."""

from mergelab.recipes import Trained
from mergelab.run import PruningRun, Run, run_of
from mergelab.views.html import Html, el
from mergelab.views.rows import rows
from mergelab.views.segment import examples, lineup, paging
from mergelab.views.segment.rows import MORE, row
from pages.host import runs
from pages.host.session import current
from pages.parts.segment import controls, pruned
from tokenizer import limits


def show() -> None:
    view = current()
    wanted = [*lineup.recipes(view.recipe), *(view.recipe(algorithm=name) for name in pruned.wanted())]

    def draw(results: list[Trained | None]) -> Html:
        ready = [each and run_of(recipe, each) for recipe, each in zip(wanted, results, strict=True)]
        merging = [each if isinstance(each, Run) else None for each in ready[: len(lineup.TRAINED)]]
        unigram = next((each for each in ready if isinstance(each, PruningRun)), None)
        tokenizers = lineup.Lineup(merging, view.number("known", 10**9, 10**9), unigram)
        typed = view.get("text", examples.opening(tokenizers))
        limits.check("text_chars", len(typed))
        text = paging.paged(typed, tokenizers.settings, paging.PARTS_A_PAGE)
        page = text.page_with(view.number("part", 1, 10**9, least=1))
        names = [name for name in tokenizers.methods if name not in MORE or view.get("rows") == "all"]
        shown = [row(tokenizers, name, text, page) for name in names]
        return el("div.sheet", rows(shown, markers=controls.is_on("markers"), ids=controls.is_on("ids")))

    runs.preview([runs.training(recipe) for recipe in wanted], draw)
