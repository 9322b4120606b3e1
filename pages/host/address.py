"""The view as a query string, and back. `docs/links.md` describes the parameters."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any
from urllib.parse import parse_qsl

from mergelab import links
from mergelab.i18n import LANGUAGES
from mergelab.recipes import CUSTOM, Source
from pages.host.view import Start, View
from tokenizer.corpora import BUILT_IN
from tokenizer.errors import InputError
from tokenizer.reading import READINGS
from tokenizer.settings import Settings, check_choice, with_preset

#: A browser's number field holds no more exactly.
LARGEST_NUMBER = 10**15

SETTINGS = [setting.name for setting in fields(Settings)]
PAGE_PARAMS = (
    *("text", "view", "against", "homework"),
    *("known", "part", "detail", "word", "method", "token", "rules", "kind", "rules_marker", "sample"),
    *("search", "find", "models", "model", "lesson", "screen", "seed", "level", "source", "question"),
)

_SWITCH = {"true": True, "1": True, "false": False, "0": False}
_PARSERS: dict[str, Callable[[str], Any]] = {
    "lowercase": lambda text: _SWITCH[text.lower()],
    "by_line": lambda text: _SWITCH[text.lower()],
    "merges": int,
    "vocab_size": int,
    "min_count": int,
    "min_gain": float,
}


def write(view: View) -> tuple[str, list[str]]:
    """The query for this view, and the parameters that were too long to go in it."""
    others = {"lang": view.language} | ({"large": "true"} if view.large_type else {})
    return links.query_of(view.picked, view.options, others | view.params[view.page])


def read(query: str, view: View) -> None:
    """Make the view what the query says. Whatever in it is wrong becomes a notice and is skipped."""
    pairs = parse_qsl(query, keep_blank_values=True)
    params = dict(pairs)
    view.picked, view.options = None, {}
    view.params[view.page] = {name: params[name] for name in PAGE_PARAMS if name in params}
    view.starts[view.page] = Start()
    # `data` without `corpus` is still a corpus.
    for name, text in [*pairs, *[("corpus", CUSTOM)] * ("data" in params and "corpus" not in params)]:
        try:
            _read_one(name, text, params, view)
        except InputError as error:
            view.notices.append(error)


def _read_one(name: str, text: str, params: dict[str, str], view: View) -> None:
    if name == "lang":
        check_choice(name, text, tuple(LANGUAGES))
        view.language = text
    elif name == "large":
        view.large_type = _SWITCH.get(text, False)
    elif name == "step":
        if not text.isdecimal() or len(text) > 9:
            raise InputError("bad_whole_number", setting=name, value=text, least=0)
        view.starts[view.page] = Start(int(text), unchecked=True)
    elif name == "corpus":
        view.picked = _source(text, params, view)
    elif name == "preset":
        view.change(**with_preset({name: text}) | view.options)
    elif name == "special_token":
        tokens = (*view.options.get("special_tokens", ()), text)
        view.change(special_tokens=Settings(special_tokens=tokens).special_tokens)
    elif name in SETTINGS:
        value: Any = (
            (*view.options.get("force", ()), _forced(text)) if name == "force" else _parsed(name, text)
        )
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise InputError("link_number", setting=name, value=text, least=1, most=LARGEST_NUMBER)
        view.change(**{name: getattr(Settings(**{name: value}), name)})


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
        if view.own:  # the Back button, in the session that has the corpus
            return view.own
        raise InputError("link_without_corpus")
    read_as = params.get("read_as", "auto")
    check_choice("read_as", read_as, READINGS)
    view.own = Source(CUSTOM, links.unpacked(params["data"]), read_as)
    view.draft = view.own.data if isinstance(view.own.data, str) else view.draft
    return view.own
