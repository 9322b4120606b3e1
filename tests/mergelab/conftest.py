import pytest

from mergelab import recipes
from mergelab.i18n import speaking
from mergelab.recipes import Recipe, Source
from pages.host.runs import Run


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


@pytest.fixture(scope="session")
def run_of():
    """A run of a built-in name or a `Source`, trained as the app would but in this process."""

    def train(source, **options):
        recipe = Recipe.of(Source(source) if isinstance(source, str) else source, options)
        trained = recipes.train(recipe, lambda *_: None)
        return Run(recipe, trained.log, trained.reading)

    return train
