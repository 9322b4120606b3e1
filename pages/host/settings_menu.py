"""Every setting but the corpus and the algorithm, behind one button."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views import conventions
from mergelab.views.html import el
from pages.host import notices
from pages.host.session import bound, current
from tokenizer.algorithms import MERGING, OWN_SETTINGS, applies
from tokenizer.corpora import STOPS
from tokenizer.settings import ALL_PRESETS, CHOICES, DEFAULT_MERGES, Settings, with_preset

_PREPARATION = ("normalize", "pattern", "special_tokens", "by_line")
_DECIMAL_STEPS = {"min_gain": 1.0, "prune_share": 0.05}
#: The settings of each tab, two to a row.
TABS = {
    "basics": (("merges", "vocab_size"), ("marker", "tie"), ("split", "unit")),
    "text": (("pattern", "special_tokens"), ("normalize",), ("lowercase", "by_line")),
    "thresholds": (("min_count", "min_gain"),),
    "pruning": (("em_steps", "prune_share"), ("seed_size", "whole_words")),
}


def menu(*, usual_length: bool = True, beside: Sequence[str] = ()) -> None:
    """The settings that mean something for the page's algorithm, or for those that it shows `beside` that.

    Without `usual_length`, the page has no number of merges but one that the user sets.
    """
    view = current()
    algorithms = (view.algorithm, *beside)
    chosen = [name for name in view.settings() if name != "algorithm" and _shown(name, algorithms)]
    changed = len(chosen)
    # A new label would close the open menu, so the number of changes stands beside it.
    popover = st.popover(t("settings.title"), icon=":material/tune:", key="settings_menu", on_change="rerun")
    if changed:
        st.html(el("span.changed", changed, title=t("settings.changed", n=changed)), width="content")
    if not popover.open:  # its widgets would be half the cost of every rerun
        return
    settings = _in_force()
    for algorithm in set(beside) - set(MERGING):
        brought = view.source.options(view.chosen_for(algorithm))
        settings |= {name: brought[name] for name in OWN_SETTINGS["pruning"] if name in brought}
    if not usual_length:
        settings |= {name: view.settings().get(name) for name in STOPS}
    elif settings["merges"] is None and settings["vocab_size"] is None:
        settings["merges"] = DEFAULT_MERGES
    settings["min_count"] = _given().get("min_count")  # empty is automatic
    with popover, st.container(key="settings", width=680, gap="xsmall"):
        notices.in_menu()
        with st.container(key="settings_top", horizontal=True, vertical_alignment="center", gap="xsmall"):
            preset = preset_picker("preset")
            st.button(t("settings.reset"), on_click=_reset, args=(chosen,), disabled=not changed)
        with st.container():  # always there, so that the tabs keep their place
            if preset:
                sets = conventions.listed(Settings.of({"preset": preset}))
                st.html(el("p.help.sets", h("settings.preset.sets"), " ", sets))
        _tabs(settings, algorithms)


def _tabs(settings: dict[str, Any], algorithms: Sequence[str]) -> None:
    tabs = {name: rows for name, rows in TABS.items() if _shown(rows[0][0], algorithms)}
    for tab, rows in zip(st.tabs([t(f"settings.tab.{name}") for name in tabs]), tabs.values(), strict=True):
        for row in rows:
            names = [name for name in row if _shown(name, algorithms)]
            for column, name in zip(tab.columns(2, gap="small"), names, strict=False):
                # Where nothing merges, the two stops need other words.
                pruned = name in STOPS and not set(algorithms) & set(MERGING)
                words = f"settings.pruned.{name}" if pruned else f"settings.{name}"
                with column.container(gap="xsmall"):
                    _field(name, t(f"{words}.label"), settings[name])
                    st.html(el("p.help", h(f"{words}.help")))


def _shown(name: str, algorithms: Sequence[str]) -> bool:
    return any(applies(name, algorithm) for algorithm in algorithms)


def preset_picker(key: str) -> str | None:
    """It shows the preset that the settings match, if there is one."""
    settings = _in_force()
    marker = Settings(**{name: settings[name] for name in CHOICES}).word_marker
    in_force = (settings | {"marker": marker}).items()
    presets = {name: each for name, each in ALL_PRESETS.items() if each["algorithm"] in current().algorithms}
    matching = next((name for name, preset in presets.items() if preset.items() <= in_force), None)
    names, label = {name: t(f"settings.preset.{name}") for name in presets}, t("settings.preset.label")
    st.selectbox(
        label,
        list(names),
        index=None,
        format_func=names.__getitem__,
        placeholder=label,
        label_visibility="collapsed",
        icon=":material/school:",
        filter_mode=None,
        **bound(key, matching, _choose_preset),
    )
    return matching


def _in_force() -> dict[str, Any]:
    """Not a `Settings`, because an impossible value must still show here to be corrected."""
    view = current()
    settings = asdict(Settings()) | _given()
    if further := view.given("further"):
        settings |= {"merges": int(further), "vocab_size": None}
    return settings


def _given() -> dict[str, Any]:
    view = current()
    return view.source.options(view.chosen_for(view.algorithm))


def _choose_preset(name: str | None) -> None:
    """Settings that most presets leave alone do not count as changed, and stay out of links."""
    preset, plain = with_preset({"preset": name}), Settings()
    unset = {key: None for key in _PREPARATION if key in preset and preset[key] == getattr(plain, key)}
    cleared = _of_presets() if name is None else {}
    current().change(**preset | unset | cleared)


def _of_presets() -> dict[str, None]:
    """Clearing the preset gives back all that a preset sets, except the algorithm."""
    keys = {key for preset in ALL_PRESETS.values() for key in preset} - {"algorithm"}
    return {key: None for key in sorted(keys) if applies(key, current().algorithm)}


def _field(name: str, label: str, value: Any) -> None:
    view = current()
    if name in CHOICES:
        names = {choice: t(f"settings.{name}.{choice}") for choice in CHOICES[name]}
        st.selectbox(
            label, list(names), format_func=names.__getitem__, filter_mode=None, **_bound(name, value)
        )
    elif isinstance(value, bool):
        st.toggle(label, **_bound(name, value))
    elif name == "pattern":
        st.text_input(label, **bound(name, value or "", lambda text: view.change(pattern=text or None)))
    elif name == "special_tokens":
        st.text_area(label, height=68, **bound(name, "\n".join(value), _change_special_tokens))
    elif name in _DECIMAL_STEPS:
        st.number_input(
            label, value=None, step=_DECIMAL_STEPS[name], format="%g", **_bound(name, float(value))
        )
    else:
        empty = t(f"settings.{name}.empty")
        st.number_input(label, value=None, step=1, placeholder=empty, **_bound(name, value))


def _change_special_tokens(text: str) -> None:
    current().change(special_tokens=tuple(filter(None, map(str.strip, text.splitlines()))) or None)


def _bound(name: str, value: object) -> dict[str, Any]:
    return bound(name, value, partial(_change, name))


def _change(name: str, value: object) -> None:
    current().change(**{name: value})


def _reset(names: Sequence[str]) -> None:
    current().change(**dict.fromkeys(names))
