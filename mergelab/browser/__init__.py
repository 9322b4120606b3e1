"""The player's JavaScript and CSS. They draw and animate, and never count, score or segment."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def styles(host: str) -> str:
    """The shared style sheets, and then those in the host's folder: `app` or `file`."""
    files = [*sorted(FOLDER.glob("*.css")), *sorted((FOLDER / host).glob("*.css"))]
    return "".join(file.read_text("utf-8") for file in files)
