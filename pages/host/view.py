"""What one user is looking at. It follows them from page to page, and the address bar mirrors it."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from mergelab.i18n import speaking
from mergelab.recipes import CUSTOM, Recipe, Source
from tokenizer.algorithms import DEFAULT
from tokenizer.corpora import override
from tokenizer.errors import InputError
from tokenizer.settings import check_choice

OPENS_ON = {"segment": "everyday", "vocabulary": "everyday", "models": "everyday"}
#: Settings that make sense for one corpus only, so setting one also picks the corpus on screen.
FITTED = ("merges", "vocab_size", "min_count", "force")


@dataclass
class Start:
    """Where a page's player is to go. The player obeys each order once, and then owns the step."""

    step: int = 0
    order: str = field(default_factory=lambda: secrets.token_hex(4))
    #: From a link, and not yet compared with the length of the run.
    unchecked: bool = False


@dataclass
class View:
    language: str = "en"
    large_type: bool = False
    page: str = ""
    #: The corpus that the user picked, if any, and the settings that they changed.
    picked: Source | None = None
    options: dict[str, Any] = field(default_factory=dict)
    #: The page on which the forced merges were chosen. Another may use another marker.
    forced_on: str | None = None
    #: Their own corpus and what they typed for it, kept while they look at another.
    own: Source | None = None
    draft: str = ""
    #: Each page's own parameters and starting step.
    params: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    starts: dict[str, Start] = field(default_factory=lambda: defaultdict(Start))
    #: Shown under the toolbar during the next run.
    notices: list[InputError] = field(default_factory=list)
    #: A page to switch to. A callback cannot switch by itself.
    next_page: str | None = None
    session: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def source(self) -> Source:
        return self.picked or Source(OPENS_ON.get(self.page, "classic"))

    def recipe(self, **changes: Any) -> Recipe:
        """Forced merges belong to the algorithm that they were made under."""
        own = self.options.get("algorithm", DEFAULT)
        others = {"force": ()} if changes.get("algorithm", own) != own else {}
        return Recipe.of(self.source, override(self.options, others | changes))

    def pick(self, source: Source) -> None:
        self.picked = source
        self.own = source if source.name == CUSTOM else self.own
        self.forced_on = None
        self.starts.clear()

    def change(self, **options: Any) -> None:
        """Change settings. None gives one back to the corpus or the default."""
        if any(options.get(name) is not None for name in FITTED):
            self.picked = self.source
        if "force" in options:
            self.forced_on = self.page
        self.options = {name: value for name, value in (self.options | options).items() if value is not None}

    def go(self, step: int, page: str | None = None) -> None:
        self.starts[page or self.page] = Start(step)
        self.next_page = page

    def get(self, name: str, default: str = "") -> str:
        return self.params[self.page].get(name, default)

    def given(self, name: str) -> str | None:
        return self.params[self.page].get(name)

    def set(self, name: str, value: object) -> None:
        if value is None:
            self.params[self.page].pop(name, None)
        else:
            self.params[self.page][name] = str(value)

    def choose(self, name: str, value: object) -> None:
        """Set a parameter that gives the player something else to play, from its start."""
        self.set(name, value)
        self.go(0)

    def choice(self, name: str, choices: Sequence[str], default: str | None = None) -> str:
        """A parameter with fixed values. Any other, from an edited link, gives a notice and the default."""
        default = choices[0] if default is None else default
        try:
            check_choice(name, self.get(name, default), tuple(choices))
        except InputError as error:
            self._reject(name, error)
        return self.get(name, default)

    def number(self, name: str, default: int, most: int, least: int = 0) -> int:
        text = self.get(name, str(default))
        if not (text.isdecimal() and len(text) < 12 and least <= int(text) <= most):
            self._reject(name, InputError("link_number", setting=name, value=text, least=least, most=most))
        return int(self.get(name, str(default)))

    def _reject(self, name: str, error: InputError) -> None:
        self.notices.append(error)
        self.set(name, None)


def current() -> View:
    view: View = st.session_state.setdefault("view", View())
    return view


def bound(name: str, value: object, changed: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and report a change, so that the view is the only state."""
    key = (
        f"{name}_{current().language}"  # a widget remembers its choice by label, so each language has its own
    )
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def bound_param(name: str, value: object) -> dict[str, Any]:
    """The same for one of the page's parameters."""
    view = current()
    return bound(f"{view.page}_{name}", value, lambda new: view.set(name, new))


def open_dialog(title: str, body: Callable[[], None]) -> None:
    """A dialog reruns by itself, outside the shell that gives the page its language."""

    def draw() -> None:
        with speaking(current().language):
            body()

    st.dialog(title, width="medium", on_dismiss="rerun")(draw)()
