"""Compare: why does WordPiece choose differently from BPE?"""

from mergelab.screens.compare.screen import SCREEN
from pages.host import shell


def render() -> None:
    shell.show(SCREEN)
