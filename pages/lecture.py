"""Lecture: the screens as one deck of slides."""

from mergelab.app import SCREENS
from pages.host import shell


def render() -> None:
    shell.show(SCREENS["lecture"])
