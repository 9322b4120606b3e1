import pytest

from mergelab.i18n import speaking
from mergelab.recipes import Recipe, Source
from mergelab.run import train_here


@pytest.fixture(autouse=True, scope="module")
def english():
    with speaking("en"):
        yield


@pytest.fixture(scope="session")
def run_of():
    """A run of a built-in name or a `Source`, trained as the app would but in this process."""

    def train(source, **options):
        return train_here(Recipe.of(Source(source) if isinstance(source, str) else source, options))[0]

    return train
