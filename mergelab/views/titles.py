"""What a tokenizer of a lineup is called on screen, in a figure and in a table."""

from collections.abc import Sequence
from typing import Any

from mergelab.i18n import catalogue, language, t
from tokenizer.measuring import specs
from tokenizer.real import OFFERED

LONGEST = 40
#: The name of the run that Real models shows beside its own lineup.
YOURS = "(yours)"


def title(name: str, algorithm: str | None, among: Sequence[str]) -> str:
    """A real model has no `algorithm` of ours."""
    if algorithm is None:
        return shortened(OFFERED[name][0] if name in OFFERED else name)
    if name in specs.SHORT:
        return t(f"method.{name}")
    if (changed := specs.settings_of(name)) is None:  # the page's own run, or a name given in Python
        return t("models.yours") if name == YOURS else name
    if preset := next((part[7:] for part in name.split(",") if part.startswith("preset=")), None):
        changed = {"preset": preset} | (
            specs.settings_of(name.replace(f"preset={preset}", f"algorithm={algorithm}")) or {}
        )
    beside_jamo = any("unit=jamo" in each for each in among)
    parts = [
        _part(setting, value, beside_jamo) for setting, value in changed.items() if setting != "algorithm"
    ]
    return " · ".join([t(f"algorithm.{algorithm}"), *parts])


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST else "…" + name[-LONGEST:]


def _part(setting: str, value: Any, beside_jamo: bool) -> str:
    if setting == "unit":
        return t(f"lineup.unit.{'syllable' if value == 'char' and beside_jamo else value}")
    if setting in ("merges", "vocab_size"):
        return t(f"lineup.{setting}", n=value)
    if setting == "preset":
        return str(value)
    label = t(f"settings.{setting}.label").partition(" (")[0]
    if isinstance(value, bool):
        return label if value else f"{label}: {t('settings.off')}"
    named = catalogue(language()).get(f"settings.{setting}.{value}") if setting != "pattern" else None
    shown = named.partition(":")[0] if named else " ".join(value) if isinstance(value, tuple) else str(value)
    return f"{label}: {shortened(shown)}"
