"""The third view: a real model's training goes on, on Korean."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from mergelab import continuing
from mergelab.i18n import h, t
from mergelab.recipes import CUSTOM, Recipe, Source
from mergelab.views.html import action, el
from mergelab.views.models.continuing import Continuation, ContinuedScene
from mergelab.views.models.languages import SENTENCES, chooser
from mergelab.views.models.loaded import Loaded
from pages.host import notices, own_text, runs, toolbar
from pages.host.header import share_menu
from pages.host.jobs import Task
from pages.host.mount import Actions, board
from pages.host.player import play
from pages.host.session import ask_for, bound, current
from pages.parts.models import loading, picker
from tokenizer import limits
from tokenizer.real import can_continue

KOREAN = Source("korean")
LENGTHS, USUAL_LENGTH = (100, 500, 2_000), 500


def sentences() -> dict[str, str]:
    return {code: current().get(f"say_{code}", text) for code, text in SENTENCES.items()}


def corpus_picker() -> None:
    """Its own choice, because the corpus of the other pages is seldom Korean."""
    names = {name: t(f"corpus.{name}") for name in [KOREAN.name, *([CUSTOM] if current().own else [])]}
    names[toolbar.NEW_TEXT] = t("own.open") + "…"
    toolbar.corpus_list(t("corpus.label"), names, 210, bound("corpus_continued", _source().name, _pick))


def show(models: Sequence[Loaded], chosen: str) -> None:
    view, able = current(), [each for each in models if can_continue(each.model)]
    if not able:
        button = action("button.button", "add", "gpt2", t("cure.add"))
        board("no_base", notices.box("info", h("cure.needs"), " ", button), {"add": _add})
        return
    base, source = next((each for each in able if each.name == chosen), able[0]), _source()
    merges = view.number("added", USUAL_LENGTH, limits.limit("merges"), least=1)
    task = Task(
        f"continue {base.identity} {source.key} {merges}", continuing.train, (base.file.data, source, merges)
    )
    with notices.place():
        (log,) = runs.wait([task])
        if source.name == CUSTOM:  # the shortest ordinary run says how it was read
            toolbar.provenance(*runs.train(Recipe.of(source, {"merges": 1})))
    run, said = Continuation(task.key, base, log), sentences()
    inputs = {f"say_{code}": said[code] for code in ("en", "ko")}
    play(
        ContinuedScene(run, base.title, said["en"], said["ko"]),
        actions={name: partial(view.set, name) for name in inputs},
        inputs=inputs,
        start=view.start(run.identity),
        as_file=False,
    )
    with st.container(key="unpresented_cure", horizontal=True, vertical_alignment="center"):
        _choices(able, run, source, merges)
        _download(run, "cure_download")
    if (place := share_menu()) is not None:
        with place:
            _download(run, "cure_share")


def _add(name: str) -> None:
    """In front, where it is sure to fit."""
    loading.choose([name, *loading.chosen()])
    loading.ask([name])


def _source() -> Source:
    view = current()
    return view.source if view.get("source") == "own" and view.source.name == CUSTOM else KOREAN


def _pick(name: str) -> None:
    view = current()
    view.set("source", None if name == KOREAN.name else "own")
    if name == toolbar.NEW_TEXT:
        ask_for(own_text.dialog)
    elif name == CUSTOM and view.own:
        view.pick(view.own)


def _choices(able: Sequence[Loaded], run: Continuation, source: Source, merges: int) -> None:
    lengths = [
        action("button.choice", "added", each, each, aria_pressed=str(each == merges).lower())
        for each in LENGTHS
    ]
    about = h("cure.own" if source.name == CUSTOM else "cure.built_in", n=run.log.counts.sum())
    choices = el("div.choices", el("span.aside", t("cure.lengths")), lengths, chooser(able, run.base))
    actions: Actions = {"added": partial(current().set, "added"), "model": picker.choose_model}
    board("cure_choices", el("div.sheet", choices, el("p.help", about, " ", h("cure.file"))), actions)


def _download(run: Continuation, key: str) -> None:
    label = t("cure.download", n=run.log.steps)
    st.download_button(
        label, lambda: run.model.to_json(), "tokenizer.json", "application/json", key=key, on_click="ignore"
    )
