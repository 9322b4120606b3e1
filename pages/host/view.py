"""What one visitor is looking at. The address bar mirrors it.

Looking changes nothing. Each piece of state has one owner, and is never applied to anything else:

- what the visitor chose (`options`) follows them to every page and corpus;
- a saved run's settings (`saved`) belong to its corpus;
- an example's or a replay's settings (`visit`) last until they leave its page;
- overrules, the step and "merges known" (`Kept`) belong to one run.
"""

import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from mergelab.recipes import CUSTOM, Recipe, Source
from tokenizer.algorithms import ALGORITHMS, DEFAULT, MERGING, PRUNING
from tokenizer.corpora import STOPS, override
from tokenizer.errors import InputError
from tokenizer.settings import Forced, check_choice, under

OPENS_ON = {"segment": "everyday", "vocabulary": "everyday", "models": "everyday"}
#: On Compare, each algorithm's own marker would make them differ in more than the score.
AUTO_MARKER = {"compare": "none"}
#: The pages whose own run may be a pruning one. While Unigram is chosen, the others show BPE.
SHOW_PRUNING = ("merges",)
#: Settings that make sense for one corpus only, so choosing one also picks the corpus on screen.
FITTED = (*STOPS, "min_count")
#: Settings of a saved run that say nothing about another algorithm.
OF_ITS_ALGORITHM = ("marker", "min_count", "min_gain")
#: Parameters that belong to a run: how many merges Segment knows, and how far "Train further" went.
RUN_PARAMS = ("known", "further")
#: The parallel sentences of Real models.
SENTENCES = tuple(f"say_{code}" for code in ("en", "ko", "de", "tr", "ru", "ja"))
#: Parameters that hold what the user typed.
TYPED = frozenset(("text", "homework", "rules", "sample", "search", *SENTENCES))


@dataclass
class Start:
    """Where a player is to go. The player obeys each order once, and then owns the step."""

    step: int = 0
    order: str = field(default_factory=lambda: secrets.token_hex(4))
    #: From a link, and not yet compared with the length of the run.
    unchecked: bool = False


@dataclass
class Kept:
    """What belongs to one run."""

    force: tuple[Forced, ...] = ()
    params: dict[str, str] = field(default_factory=dict)


@dataclass
class Saved:
    options: dict[str, Any]
    algorithm: str


@dataclass
class Visit:
    page: str
    source: Source
    options: dict[str, Any]
    #: A replay of someone's merges ends when they are undone.
    replay: bool = False
    kept: dict[str, Kept] = field(default_factory=lambda: defaultdict(Kept))
    params: dict[str, str] = field(default_factory=dict)
    starts: dict[tuple[str, str], Start] = field(default_factory=lambda: defaultdict(Start))


@dataclass(frozen=True)
class Upload:
    """A file other than a corpus."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def key(self) -> str:
        return sha256(self.name.encode(errors="replace") + b"/" + self.data).hexdigest()


@dataclass
class Awaited:
    """A link that lacks its corpus. Nothing in it is applied until that is supplied."""

    page: str
    query: str
    why: InputError


@dataclass
class View:
    language: str = "en"
    large_type: bool = False
    page: str = ""
    #: The corpus that the user picked, if any, and the settings that they chose.
    picked: Source | None = None
    options: dict[str, Any] = field(default_factory=dict)
    presenting: bool = False
    #: By the key of a corpus.
    saved: dict[str, Saved] = field(default_factory=dict)
    visit: Visit | None = None
    #: Their own corpus and what they typed for it, kept while they look at another.
    own: Source | None = None
    draft: str = ""
    #: By what they are for.
    uploads: dict[str, Upload] = field(default_factory=dict)
    awaited: Awaited | None = None
    #: Each page's own parameters.
    params: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    #: By the key of a run, and by page and that key.
    runs: dict[str, Kept] = field(default_factory=lambda: defaultdict(Kept))
    starts: dict[tuple[str, str], Start] = field(default_factory=lambda: defaultdict(Start))
    #: By page, an order for whatever its player shows next.
    orders: dict[str, Start] = field(default_factory=dict)
    #: Shown under the toolbar during the next run.
    notices: list[InputError] = field(default_factory=list)
    #: A page to switch to. A callback cannot switch by itself.
    next_page: str | None = None
    #: A secret between this session and its tab.
    session: str = field(default_factory=lambda: secrets.token_hex(16))
    #: Whether the tab has handed back what it kept, and how often it was told to forget that.
    restored: bool = False
    offer_to_forget: bool = False
    forgotten: int = 0

    # What is shown.

    @property
    def source(self) -> Source:
        return self.visit.source if self.visit else self.picked or Source(OPENS_ON.get(self.page, "classic"))

    @property
    def algorithms(self) -> tuple[str, ...]:
        """Those that this page's own run may have."""
        return tuple(ALGORITHMS) if self.page in SHOW_PRUNING else MERGING

    @property
    def algorithm(self) -> str:
        chosen = str(self.settings().get("algorithm", DEFAULT))
        return chosen if chosen in self.algorithms else DEFAULT

    @property
    def prunes(self) -> bool:
        """Whether Unigram is chosen, on whatever page."""
        return self.settings().get("algorithm") in PRUNING

    def settings(self, algorithm: str | None = None) -> dict[str, Any]:
        """Those in force, without the corpus's defaults and the overrules."""
        if self.visit:
            return self.visit.options
        if (saved := self.saved.get(self.source.key)) is None:
            return self.options
        if (algorithm or saved.options.get("algorithm", DEFAULT)) == saved.algorithm:
            return saved.options
        shared = {name: value for name, value in saved.options.items() if name not in OF_ITS_ALGORITHM}
        return shared | {name: value for name, value in self.options.items() if name in OF_ITS_ALGORITHM}

    def chosen_for(self, algorithm: str) -> dict[str, Any]:
        """The same, without those that were chosen for another family of algorithms."""
        return under(self.settings(algorithm), {"algorithm": algorithm})

    def recipe(self, **changes: Any) -> Recipe:
        """This page's run, or one that differs from it, with what is kept for that run."""
        kept, options = self.kept(**changes), self._with(changes)
        if "further" in kept.params and not changes.keys() & set(STOPS):
            options = override(options, {"merges": int(kept.params["further"])})
        return Recipe.of(self.source, {"force": kept.force} | options)

    def run_key(self, **changes: Any) -> str:
        """A run is the same run however long it goes on, and whatever is overruled in it."""
        options = self._with(changes) | {"merges": None, "vocab_size": None, "force": ()}
        try:
            settings = Recipe.of(self.source, options).settings
        except InputError:  # the page says what is wrong, and has no run
            return ""
        return f"{self.source.key} {replace(settings, marker=settings.word_marker)}"

    def kept(self, **changes: Any) -> Kept:
        return (self.visit.kept if self.visit else self.runs)[self.run_key(**changes)]

    def start(self, key: str) -> Start:
        """Where the player starts on the run or the scene with this key."""
        starts = self.visit.starts if self.visit else self.starts
        if self.page in self.orders:
            starts[self.page, key] = self.orders.pop(self.page)
        return starts[self.page, key]

    def _with(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        options = override(self.chosen_for(changes.get("algorithm", self.algorithm)), changes)
        if self.page in AUTO_MARKER and options.get("marker", "auto") == "auto":
            options["marker"] = AUTO_MARKER[self.page]
        return options

    # What the visitor does.

    def arrive(self, page: str) -> None:
        self.page = page
        if self.visit and self.visit.page != page:
            self.visit = None

    def pick(self, source: Source) -> None:
        self.picked, self.visit, self.awaited = source, None, None
        self.own = source if source.name == CUSTOM else self.own
        self.orders.clear()

    def reopen(self, source: Source, options: Mapping[str, Any]) -> None:
        """Open a saved run as it was saved, whatever the visitor has chosen."""
        self.pick(source)
        self.saved[source.key] = Saved(_given(options), options.get("algorithm", DEFAULT))
        self.kept().force, self.kept().params = tuple(options.get("force", ())), {}

    def look_at(
        self, page: str, source: Source, options: Mapping[str, Any], step: int = 0, *, replay: bool = False
    ) -> None:
        """Show another run on a page for a while. `options` may hold forced merges."""
        self.visit = Visit(page, source, _given(options), replay)
        here, self.page = self.page, page
        self.kept().force = tuple(options.get("force", ()))
        self.page = here
        self.go(step, None if page == here else page)

    def change(self, **options: Any) -> None:
        """Choose settings. None gives one back to the corpus or the default."""
        if not self.visit and any(options.get(name) is not None for name in FITTED):
            self.picked = self.source
        if options.keys() & set(STOPS):
            self._forget_past(options.get("merges"))
        for owner in (self, self.visit or self.saved.get(self.source.key)):
            if owner:
                owner.options = _given(owner.options | options)

    def overrule(self, force: Sequence[Forced]) -> None:
        self.kept().force = tuple(sorted(force))
        if self.visit and self.visit.replay and not force:
            self.visit = None

    def go(self, step: int, page: str | None = None) -> None:
        self.orders[page or self.page] = Start(step)
        self.next_page = page

    def forget(self) -> None:
        """Drop all that the visitor brought: texts, files and overrules."""
        if self.picked and self.picked.name == CUSTOM:
            self.picked = None
        self.own, self.visit, self.draft = None, None, ""
        for held in (self.uploads, self.saved, self.runs, self.params):
            held.clear()
        self.forgotten += 1

    def _forget_past(self, merges: int | None) -> None:
        """A new length replaces "Train further", and an overrule just past it must not prolong it."""
        kept = self.kept()
        kept.params.pop("further", None)
        if late := [each for each in kept.force if merges is not None and each.step > merges]:
            self.notices.append(dropped(late))
            kept.force = kept.force[: -len(late)]

    # The page's own parameters.

    @property
    def page_params(self) -> dict[str, str]:
        return self.visit.params if self.visit and self.visit.page == self.page else self.params[self.page]

    def given(self, name: str) -> str | None:
        return self._holder(name).get(name)

    def get(self, name: str, default: str = "") -> str:
        return self._holder(name).get(name, default)

    def set(self, name: str, value: object) -> None:
        if name == "text" and value != self.given(name):
            self.set("part", None)  # a new text opens at its start
        if value is None:
            self._holder(name).pop(name, None)
        else:
            self._holder(name)[name] = str(value)

    def _holder(self, name: str) -> dict[str, str]:
        return self.kept().params if name in RUN_PARAMS else self.page_params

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


def dropped(forced: Sequence[Forced]) -> InputError:
    pairs = ", ".join(f"{each.left} + {each.right}".removesuffix(" + ") for each in forced)
    steps = ", ".join(str(each.step) for each in forced)
    return InputError("force_dropped", pairs=pairs, steps=steps, n=len(forced))


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None and name != "force"}
