"""The player's JavaScript and CSS. They draw and animate, and never count, score or segment."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def styles() -> str:
    return "".join(file.read_text("utf-8") for file in sorted(FOLDER.glob("*.css")))
