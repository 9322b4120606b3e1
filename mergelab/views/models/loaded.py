"""A real model that is at hand, with the names that the page knows it by."""

from dataclasses import dataclass

from mergelab.views.chips import Chips
from tokenizer.real import RealModel
from tokenizer.settings import Settings


@dataclass(frozen=True)
class Loaded:
    #: As in the address: an offered key, a Hub name or `UPLOAD`.
    name: str
    title: str
    key: str
    model: RealModel

    @property
    def chips(self) -> Chips:
        return Chips(Settings(marker="none"))
