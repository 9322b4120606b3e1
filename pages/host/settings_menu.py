"""Every setting but the corpus and the algorithm, behind one button."""

from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views import conventions
from mergelab.views.html import el
from pages.host import notices
from pages.host.session import bound, current
from tokenizer.corpora import STOPS
from tokenizer.settings import CHOICES, DEFAULT_MERGES, PRESETS, Settings

_PREPARATION = ("normalize", "pattern", "special_tokens", "by_line")
#: The settings of each tab, two to a row.
TABS = {
    "basics": (("merges", "vocab_size"), ("marker", "tie"), ("split", "unit")),
    "text": (("pattern", "special_tokens"), ("normalize",), ("lowercase", "by_line")),
    "thresholds": (("min_count", "min_gain"),),
}


def menu(*, usual_length: bool = True) -> None:
    """Without `usual_length`, the page has no number of merges but one that the user sets."""
    view = current()
    changed = len(view.settings().keys() - {"algorithm"})
    # A new label would close the open menu, so the number of changes stands beside it.
    popover = st.popover(t("settings.title"), icon=":material/tune:", key="settings_menu", on_change="rerun")
    if changed:
        st.html(el("span.changed", changed, title=t("settings.changed", n=changed)), width="content")
    if not popover.open:  # its widgets would be half the cost of every rerun
        return
    settings = _in_force()
    if not usual_length:
        settings |= {name: view.settings().get(name) for name in STOPS}
    elif settings["merges"] is None and settings["vocab_size"] is None:
        settings["merges"] = DEFAULT_MERGES
    settings["min_count"] = view.source.options(view.settings()).get("min_count")  # empty is automatic
    with popover, st.container(key="settings", width=680, gap="xsmall"):
        notices.in_menu()
        with st.container(key="settings_top", horizontal=True, vertical_alignment="center", gap="xsmall"):
            preset = preset_picker("preset")
            st.button(t("settings.reset"), on_click=_reset, disabled=not changed)
        with st.container():  # always there, so that the tabs keep their place
            if preset:
                sets = conventions.listed(Settings(**PRESETS[preset]))
                st.html(el("p.help.sets", h("settings.preset.sets"), " ", sets))
        tabs = st.tabs([t(f"settings.tab.{name}") for name in TABS])
        for tab, rows in zip(tabs, TABS.values(), strict=True):
            for names in rows:
                for column, name in zip(tab.columns(2, gap="small"), names, strict=False):
                    with column.container(gap="xsmall"):
                        _field(name, settings)
                        st.html(el("p.help", h(f"settings.{name}.help")))


def preset_picker(key: str) -> str | None:
    """It shows the preset that the settings match, if there is one."""
    settings = _in_force()
    marker = Settings(**{name: settings[name] for name in CHOICES}).word_marker
    in_force = (settings | {"marker": marker}).items()
    matching = next((name for name, preset in PRESETS.items() if preset.items() <= in_force), None)
    names, label = {name: t(f"settings.preset.{name}") for name in PRESETS}, t("settings.preset.label")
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
    settings = asdict(Settings()) | view.source.options(view.settings())
    if further := view.given("further"):
        settings |= {"merges": int(further), "vocab_size": None}
    return settings


def _choose_preset(name: str | None) -> None:
    """Settings that most presets leave alone do not count as changed, and stay out of links."""
    preset, plain = PRESETS.get(name or "", {}), Settings()
    unset = {key: None for key in _PREPARATION if key in preset and preset[key] == getattr(plain, key)}
    cleared = _of_presets() if name is None else {}
    current().change(**preset | unset | cleared)


def _of_presets() -> dict[str, None]:
    """Clearing the preset gives back all that a preset sets, except the algorithm."""
    return {key: None for preset in PRESETS.values() for key in preset if key != "algorithm"}


def _field(name: str, settings: dict[str, Any]) -> None:
    view, label, value = current(), t(f"settings.{name}.label"), settings[name]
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
    elif name == "min_gain":
        st.number_input(label, value=None, step=1.0, format="%g", **_bound(name, float(value)))
    else:
        empty = t(f"settings.{name}.empty")
        st.number_input(label, value=None, step=1, placeholder=empty, **_bound(name, value))


def _change_special_tokens(text: str) -> None:
    current().change(special_tokens=tuple(filter(None, map(str.strip, text.splitlines()))) or None)


def _bound(name: str, value: object) -> dict[str, Any]:
    return bound(name, value, partial(_change, name))


def _change(name: str, value: object) -> None:
    current().change(**{name: value})


def _reset() -> None:
    view = current()
    view.change(**dict.fromkeys(view.settings().keys() - {"algorithm"}))
