"""The player: controls around a scene. It owns the step, so stepping needs no Python."""

from itertools import groupby
from typing import Any

from mergelab.i18n import t
from mergelab.views.html import Html, el, slot
from mergelab.views.scenes import Scene

SPEEDS = (0.5, 1, 2, 4, 16)
MARK_POSITIONS = 1000

_ICONS = {
    "first": "M4 3v10M13 8H7m3-3L7 8l3 3",
    "back": "M13 8H3m4-4L3 8l4 4",
    "next": "M3 8h10M9 4l4 4-4 4",
    "last": "M12 3v10M3 8h6M6 5l3 3-3 3",
    "play": "M5 3l8 5-8 5z",
    "pause": "M5 3v10M11 3v10",
}


def player_data(scene: Scene) -> dict[str, Any]:
    """All that the browser's player needs, except the frames."""
    return {
        "steps": scene.steps,
        "controls": _controls(),
        "marks": _marks(scene),
        "layout": scene.layout(),
        "charts": scene.charts(),
        "datasets": scene.datasets(),
    }


def position(step: int, steps: int, key: str = "player.position") -> list[Html]:
    return [el("span", t(key, step=step, n=steps))]


def sentence_box() -> Html:
    """The place of each step's sentence, which screen readers announce."""
    return slot("sentence", "div.sentence", aria_live="polite", aria_atomic="true")


def _controls() -> Html:
    scrubber = el("input", type="range", min=0, step=1, aria_label=t("player.scrubber"))
    speeds = [el("option", f"{speed}×", value=speed, selected=speed == 1) for speed in SPEEDS]
    return el(
        "div.controls",
        _button("first", el("span", _icon("first")), aria_label=t("player.first")),
        _button("back", el("span", _icon("back"), t("player.back"))),
        _button(
            "play", *(el(f"span.{name}", _icon(name), t(f"player.{name}")) for name in ("play", "pause"))
        ),
        _button("next", el("span", t("player.next"), _icon("next"))),
        _button("last", el("span", _icon("last")), aria_label=t("player.last")),
        el("div.scrubber", el("div.ticks"), scrubber),
        slot("position", "div.position"),
        el("select.speed", speeds, aria_label=t("player.speed"), title=t("player.speed")),
    )


def _button(name: str, *faces: Html, **attributes: str) -> Html:
    return el(
        "button.button", faces, type="button", data_control=name, title=t(f"player.{name}_key"), **attributes
    )


def _icon(name: str) -> Html:
    return el("svg.icon", el("path", d=_ICONS[name]), viewBox="0 0 16 16", aria_hidden="true")


def _marks(scene: Scene) -> Html:
    """One stroke for each run of marked positions, however many steps there are."""
    positions, paths = min(max(scene.steps, 1), MARK_POSITIONS), []
    for kind, steps in scene.marks().items():
        marked = sorted({round(step * positions / max(scene.steps, 1)) for step in steps})
        runs = [
            [at for _, at in run] for _, run in groupby(enumerate(marked), lambda pair: pair[1] - pair[0])
        ]
        strokes = runs if positions > 100 else [[at] for at in marked]
        drawn = "".join(f"M{run[0]} 5H{run[-1]}.001" for run in strokes)
        title = el("title", t(f"player.marks.{kind}"))
        paths.append(el(f"path.{kind}", title, d=drawn, data_steps=len(steps)))
    return el("svg", paths, viewBox=f"0 0 {positions} 10", preserveAspectRatio="none", aria_hidden="true")
