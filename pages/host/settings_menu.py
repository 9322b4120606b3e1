"""Every setting but the corpus and the algorithm, behind one button."""

from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from mergelab.i18n import h, t
from mergelab.views.html import el
from pages.host import notices
from pages.host.session import bound, current
from tokenizer.settings import CHOICES, DEFAULT_MERGES, PRESETS, Settings

_PREPARATION = ("normalize", "pattern", "special_tokens", "by_line")


def menu() -> None:
    view = current()
    # Not a `Settings`, because an impossible value must still show here to be corrected.
    settings = asdict(Settings()) | view.source.options(view.settings())
    if further := view.given("further"):
        settings |= {"merges": int(further), "vocab_size": None}
    changed = len(view.settings().keys() - {"algorithm"})
    # A new label would close the open menu, so the number of changes stands beside it.
    popover = st.popover(t("settings.title"), icon=":material/tune:", key="settings_menu", on_change="rerun")
    if changed:
        st.html(el("span.changed", changed, title=t("settings.changed", n=changed)), width="content")
    if not popover.open:  # its widgets would be half the cost of every rerun
        return
    with popover, st.container(key="settings", width=760, gap="xsmall"):
        notices.in_menu()
        _presets(settings)
        left, right = st.columns(2, gap="medium")
        with left.container(gap="xsmall"):
            for name in ("split", "unit", "marker", "tie"):
                _choice(name, settings[name])
        with right.container(gap="xsmall"):
            _numbers(settings)
        _preparation(settings)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.toggle(t("settings.lowercase.label"), **_bound("lowercase", settings["lowercase"]))
            _help("lowercase")
            st.button(t("settings.reset"), on_click=_reset, disabled=not changed)


def _presets(settings: dict[str, Any]) -> None:
    marker = Settings(**{name: settings[name] for name in CHOICES}).word_marker
    in_force = (settings | {"marker": marker}).items()
    matching = next((name for name, preset in PRESETS.items() if preset.items() <= in_force), None)
    names = {name: t(f"settings.preset.{name}") for name in PRESETS}
    chosen = bound("preset", matching, _choose_preset)
    st.pills(t("settings.preset.label"), list(names), format_func=names.__getitem__, **chosen)


def _choose_preset(name: str | None) -> None:
    """Settings that most presets leave alone do not count as changed, and stay out of links."""
    preset, plain = PRESETS.get(name or "", {}), Settings()
    unset = {key: None for key in _PREPARATION if key in preset and preset[key] == getattr(plain, key)}
    current().change(**preset | unset)


def _preparation(settings: dict[str, Any]) -> None:
    view = current()
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        pattern = bound("pattern", settings["pattern"] or "", lambda text: view.change(pattern=text or None))
        st.text_input(t("settings.pattern.label"), **pattern)
        _help("pattern")
        _choice("normalize", settings["normalize"])
    with right.container(gap="xsmall"):
        tokens = bound("special_tokens", "\n".join(settings["special_tokens"]), _change_special_tokens)
        st.text_area(t("settings.special_tokens.label"), height=68, **tokens)
        _help("special_tokens")
        st.toggle(t("settings.by_line.label"), **_bound("by_line", settings["by_line"]))
        _help("by_line")


def _change_special_tokens(text: str) -> None:
    current().change(special_tokens=tuple(filter(None, map(str.strip, text.splitlines()))) or None)


def _choice(name: str, value: str) -> None:
    names = {choice: t(f"settings.{name}.{choice}") for choice in CHOICES[name]}
    label = t(f"settings.{name}.label")
    st.selectbox(label, list(names), format_func=names.__getitem__, filter_mode=None, **_bound(name, value))
    _help(name)


def _numbers(settings: dict[str, Any]) -> None:
    view = current()
    merges, size = settings["merges"], settings["vocab_size"]
    values = {
        "merges": DEFAULT_MERGES if merges is None and size is None else merges,
        "vocab_size": size,
        "min_count": view.source.options(view.settings()).get("min_count"),
    }
    for name, value in values.items():
        empty = t(f"settings.{name}.empty")
        st.number_input(
            t(f"settings.{name}.label"), value=None, step=1, placeholder=empty, **_bound(name, value)
        )
        _help(name)
    gain = _bound("min_gain", float(settings["min_gain"]))
    st.number_input(t("settings.min_gain.label"), value=None, step=1.0, format="%g", **gain)
    _help("min_gain")


def _help(name: str) -> None:
    st.html(el("p.help", h(f"settings.{name}.help")))


def _bound(name: str, value: object) -> dict[str, Any]:
    return bound(name, value, partial(_change, name))


def _change(name: str, value: object) -> None:
    current().change(**{name: value})


def _reset() -> None:
    view = current()
    view.change(**dict.fromkeys(view.settings().keys() - {"algorithm"}))
