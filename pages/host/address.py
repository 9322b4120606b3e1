"""The view as a query string, and back. `docs/links.md` describes the parameters."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from mergelab import links
from mergelab.i18n import LANGUAGES
from mergelab.recipes import CUSTOM, Source
from pages.host.view import FITTED, SENTENCES, Awaited, Start, View
from tokenizer.corpora import BUILT_IN, override
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.reading import ENCODINGS, READINGS
from tokenizer.reading.encodings import encoding_name
from tokenizer.real.assumptions import CHOICES
from tokenizer.settings import Settings, check_choice, check_meaning, with_preset

#: A browser's number field holds no more exactly.
LARGEST_NUMBER = 10**15

SETTINGS = [setting.name for setting in fields(Settings)]
PAGE_PARAMS = (
    *("text", "view", "against", "homework", "strict"),
    *("part", "detail", "word", "method", "token", "rules", "kind", "rules_marker", "sample"),
    *("rows", "markers", "ids", "vocabulary", "token_part"),
    *("rank", "added", *SENTENCES, *(f"assume_{setting}" for setting in CHOICES)),
    *("search", "find", "sort", "models", "model", "lesson", "screen"),
    *("seed", "edition", "level", "source", "question"),
)
#: How the app looks, whatever it shows.
LOOKS = ("lang", "large", "present")
#: The ways in which a link can lack its corpus.
LACKING = ("link_without_corpus", "link_damaged", "link_too_large")
#: The value of `visit`, by whether it is a replay.
VISITS = {False: "example", True: "replay"}

_SWITCH = {"true": True, "1": True, "false": False, "0": False}
_PARSERS: dict[str, Callable[[str], Any]] = {
    "lowercase": lambda text: _SWITCH[text.lower()],
    "by_line": lambda text: _SWITCH[text.lower()],
    "whole_words": lambda text: _SWITCH[text.lower()],
    "seed_size": int,
    "em_steps": int,
    "prune_share": float,
    "merges": int,
    "vocab_size": int,
    "min_count": int,
    "min_gain": float,
}


@dataclass
class Link:
    """What a query says about the run."""

    source: Source | None = None
    options: dict[str, Any] = field(default_factory=dict)
    step: int = 0
    further: int | None = None


def write(view: View) -> tuple[str, list[str]]:
    """The query for this view, and the parameters that were too long to go in it."""
    kept, visit = view.kept(), view.visit
    others = {
        "lang": view.language,
        "large": "true" if view.large_type else None,
        "present": "true" if view.presenting else None,
        "visit": VISITS[visit.replay] if visit else None,
        "further": kept.params.get("further"),
        "known": kept.params.get("known") if view.page == "segment" else None,
    }
    if view.awaited and view.awaited.page == view.page:
        looks = {name: others[name] for name in LOOKS if others[name]}
        return f"{urlencode(looks)}&{view.awaited.query}", []
    given = {name: value for name, value in others.items() if value} | view.page_params
    options = view.settings() | {"force": kept.force}
    return links.query_of(visit.source if visit else view.picked, options, given)


def read(query: str, view: View, *, supplied: bool = False) -> None:
    """Make the view what the query says. Whatever in it is wrong becomes a notice and is skipped.

    A link that lacks its corpus waits. It is read again once that is `supplied`, as the view's own.
    """
    pairs = parse_qsl(query, keep_blank_values=True)
    params, link = dict(pairs), Link()
    if "data" in params and "corpus" not in params:  # that is still a corpus
        pairs.append(("corpus", CUSTOM))
    if supplied:
        link.source, pairs = view.own, [pair for pair in pairs if pair[0] != "corpus"]
    faults = []
    for name, text in pairs:
        try:
            _read_one(name, text, params, link, view)
        except InputError as error:
            faults.append(error)
    view.large_type, view.presenting = (
        _SWITCH.get(params.get(name, ""), False) for name in ("large", "present")
    )
    if lacking := next((each for each in faults if each.code in LACKING), None):
        view.awaited = Awaited(
            view.page, urlencode([each for each in pairs if each[0] not in LOOKS]), lacking
        )
        return
    view.awaited = None
    view.notices += faults
    if "corpus" in params and link.source is None:  # what belongs to its run would be wrong on another
        link.options.pop("force", None)
        link.step, link.further = 0, None
    if supplied and view.source.key in view.saved:
        link.options = override(view.settings() | {"force": view.kept().force}, link.options)
    _follow(link, params.get("visit"), view)
    try:
        check_meaning(["force"] if view.kept().force else [], view.algorithm)
    except InputError as error:
        view.notices.append(error)
        view.kept().force = ()
    view.page_params.clear()
    view.page_params.update({name: params[name] for name in PAGE_PARAMS if name in params})
    view.set("further", link.further)
    if view.page == "segment":
        view.set("known", params.get("known"))
    view.orders[view.page] = Start(link.step, unchecked=True)


def read_as_in(query: str, source: Source) -> Source:
    """The source, read as the link's own corpus was, unless the user chose otherwise."""
    params = dict(parse_qsl(query))
    chosen = {
        name: params[name]
        for name, choices in (("read_as", READINGS), ("encoding", ENCODINGS))
        if params.get(name) in choices and getattr(source, name) == "auto"
    }
    return replace(source, **chosen)


def _follow(link: Link, visit: str | None, view: View) -> None:
    """Only an ordinary link's settings count as chosen."""
    source, options = link.source, link.options
    if source and visit in VISITS.values():
        view.look_at(view.page, source, options, replay=visit == VISITS[True])
    elif source and isinstance(source.data, Corpus):
        view.reopen(source, options)
    else:
        view.picked, view.visit = source, None
        view.options = {
            name: value for name, value in options.items() if name != "force" and value is not None
        }
        if options.keys() & {*FITTED, "force"}:
            view.picked = view.source
        view.kept().force = options.get("force", ())


def _read_one(name: str, text: str, params: dict[str, str], link: Link, view: View) -> None:
    options = link.options
    if name == "lang":
        check_choice(name, text, tuple(LANGUAGES))
        view.language = text
    elif name in ("step", "further"):
        if not text.isdecimal() or len(text) > 9:
            raise InputError("bad_whole_number", setting=name, value=text, least=0)
        setattr(link, name, int(text) if name == "step" else Settings(merges=int(text)).merges)
    elif name == "corpus":
        link.source = _source(text, params, view)
    elif name == "preset":
        link.options = with_preset({name: text}) | options
    elif name == "special_token":
        tokens = (*options.get("special_tokens", ()), text)
        options["special_tokens"] = Settings(special_tokens=tokens).special_tokens
    elif name in SETTINGS:
        value: Any = (*options.get("force", ()), _forced(text)) if name == "force" else _parsed(name, text)
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise InputError("link_number", setting=name, value=text, least=1, most=LARGEST_NUMBER)
        options[name] = getattr(Settings(**{name: value}), name)


def _parsed(name: str, text: str) -> Any:
    try:
        return _PARSERS.get(name, str)(text)
    except (KeyError, ValueError):
        return text  # `Settings` refuses it by name


def _forced(text: str) -> tuple[int, str, str]:
    step, left, right = [*text.split(" ", 2), "", ""][:3]
    if not step.isdecimal() or len(step) > 9:
        raise InputError("bad_force", value=text)
    return int(step), left, right


def _source(name: str, params: dict[str, str], view: View) -> Source:
    if name != CUSTOM:
        if name not in BUILT_IN:
            raise InputError("link_corpus", name=name)
        return Source(name)
    if "data" not in params:
        if view.own and view.own.key.startswith(params.get("digest", "")):  # Back, or a reload
            return view.own
        raise InputError("link_without_corpus")
    read_as, encoding = params.get("read_as", "auto"), encoding_name(params.get("encoding", "auto"))
    check_choice("read_as", read_as, READINGS)
    view.own = Source(CUSTOM, links.unpacked(params["data"]), read_as, encoding)
    view.draft = view.own.data if isinstance(view.own.data, str) else view.draft
    return view.own
