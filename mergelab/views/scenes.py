"""A scene is what the player plays: a fixed layout, and for each step a frame that fills it.

The browser never holds a whole scene. It fetches windows of frames by the scene's id.
"""

import gzip
import hmac
import json
import secrets
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from mergelab.i18n import language, speaking
from mergelab.views.html import Html
from tokenizer.limits import MB

Rows: TypeAlias = list[dict[str, Any]]
#: A chart's Vega-Lite spec, made with Altair.
Spec: TypeAlias = dict[str, Any]


@dataclass
class Frame:
    #: For each slot of the layout, its elements. One that is the same as in the last frame stays put.
    slots: dict[str, list[Html]]
    #: Rows for the charts' named datasets. Rows with a `key` glide to their new `x…` and `y…` fields.
    data: dict[str, Rows] = field(default_factory=dict)

    def plus(self, slots: dict[str, list[Html]]) -> "Frame":
        return Frame(self.slots | slots, self.data)


class Scene(ABC):
    #: Frames in a window. A scene whose frames are costly has fewer.
    window = 16

    def __init__(self, steps: int, *identity: object) -> None:
        """`identity` is all that the frames depend on. Users with the same share their frames."""
        self.steps = steps
        self.language = language()
        named = repr((type(self).__name__, self.language, identity)).encode()
        # Keyed, so that nobody can ask for the frames of a text that they merely guess.
        self.id = hmac.new(_SECRET, named, "sha256").hexdigest()[:32]

    @abstractmethod
    def layout(self) -> Html: ...

    @abstractmethod
    def frame(self, step: int) -> Frame: ...

    def peek(self, step: int, key: str) -> Frame:
        """The slots to change while the element with `data-peek=key` is pointed at."""
        return Frame({})

    def charts(self) -> dict[str, Spec]:
        """A chart for each `data-chart` in the layout."""
        return {}

    def datasets(self) -> dict[str, Rows]:
        """The charts' rows that are the same at every step."""
        return {}

    def marks(self) -> dict[str, list[int]]:
        """Steps to mark on the scrubber, by kind."""
        return {}


# Every watched word makes a scene of its own, but a class shares the rest of each frame.
shared_frames = cached(
    LRUCache(1_000),
    key=lambda scene, step: (type(scene), scene.runs_key, language(), step),
    condition=threading.Condition(),
)

_SECRET = secrets.token_bytes(32)
# A scene lives as long as a session shows it.
_shown: "WeakValueDictionary[str, Scene]" = WeakValueDictionary()


def publish(scene: Scene) -> Scene:
    """Make the scene's frames available for as long as the caller keeps the result."""
    return _shown.setdefault(scene.id, scene)


def find(scene_id: str) -> Scene | None:
    return _shown.get(scene_id)


@cached(
    LRUCache(32 * MB, getsizeof=len),
    key=lambda scene, number: (scene.id, number),
    condition=threading.Condition(),
)
def window(scene: Scene, number: int) -> bytes:
    steps = range(number * scene.window, min((number + 1) * scene.window, scene.steps + 1))
    with speaking(scene.language):
        return _packed([scene.frame(step) for step in steps])


def peek(scene: Scene, step: int, key: str) -> bytes:
    with speaking(scene.language):
        return _packed([scene.peek(step, key)])


def _packed(frames: list[Frame]) -> bytes:
    """Compressed JSON in which each distinct element stands once, and slots refer to it by number."""
    parts: dict[str, int] = {}
    numbered = [
        {
            "slots": {
                name: [parts.setdefault(part, len(parts)) for part in slot]
                for name, slot in frame.slots.items()
            },
            "data": frame.data,
        }
        for frame in frames
    ]
    return gzip.compress(json.dumps({"parts": list(parts), "frames": numbered}).encode(), 3)
