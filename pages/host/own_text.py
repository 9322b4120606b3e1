"""The dialog for the user's own corpus: paste it, upload it, or edit the current words in a table."""

from collections import Counter

import pandas as pd
import streamlit as st

from mergelab import recipes
from mergelab.i18n import explain, h, t
from mergelab.recipes import CUSTOM, Source
from mergelab.views.html import el
from pages.host import address, notices, runs
from pages.host.jobs import Task
from pages.host.session import bound, current, open_dialog
from tokenizer import limits, logfile
from tokenizer.corpus import Corpus
from tokenizer.errors import InputError
from tokenizer.reading import ENCODINGS, READINGS, write_counts
from tokenizer.reading.sources import largest_input
from tokenizer.settings import Settings

MOST_TABLE_ROWS = 200


def dialog() -> None:
    open_dialog(t("own.title"), _body)


def _body() -> None:
    paste, upload, table = st.tabs([t(f"own.tab.{name}") for name in ("paste", "upload", "table")])
    for tab, ask in ((paste, _paste), (upload, _upload), (table, _table)):
        with tab:
            try:
                ask()
            except InputError as error:
                st.html(notices.box("error", explain(error)))
    _keeping()


def _keeping() -> None:
    view = current()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(el("p.help", el("span.if-kept", t("kept.here")), el("span.if-unkept", t("kept.denied"))))
        if st.button(t("kept.forget"), key="forget"):
            view.forget()
            st.rerun()


def _paste() -> None:
    view = current()
    draft = bound("draft", view.draft, lambda text: setattr(view, "draft", text))
    st.text_area(t("own.paste_label"), height=220, placeholder="low 5\nlower 2\nnewest 6\nwidest 3", **draft)
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="bottom"):
        read_as = _reading("paste")
        pressed = st.button(t("own.use"), type="primary", key="use_pasted")
    if pressed:
        _use(view.draft, read_as)


def _upload() -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        read_as = _reading("upload")
        names = {"auto": t("own.reading.auto")} | {name: name for name in ENCODINGS}
        encoding = st.selectbox(
            t("encoding.title"), list(names), format_func=names.__getitem__, filter_mode=None, width=170
        )
    file = st.file_uploader(t("own.upload_label"), max_upload_size=largest_input() // limits.MB + 1)
    st.html(el("p.help", h("own.upload_help", megabytes=limits.limit("corpus_bytes") // limits.MB)))
    if file:
        _use(file.getvalue(), read_as, encoding)


def _table() -> None:
    view = current()
    words = _small_dictionary(view.source)
    if words is None:
        st.html(el("p.help", h("own.table_too_large", most=MOST_TABLE_ROWS)))
        return
    columns = {
        "word": st.column_config.TextColumn(t("table.word")),
        "count": st.column_config.NumberColumn(t("table.count"), step=1),
    }
    rows = pd.DataFrame(
        {"word": pd.array(list(words), "string"), "count": pd.array(list(words.values()), "Int64")}
    )
    edited = st.data_editor(rows, column_config=columns, num_rows="dynamic", hide_index=True, height=250)
    if st.button(t("own.use"), type="primary", key="use_table"):
        _use(write_counts(table_counts(edited)), "counts")


def table_counts(rows: pd.DataFrame) -> dict[str, int]:
    """The words of an edited table. Empty rows are passed over, and a repeated word's counts add up."""
    words: Counter[str] = Counter()
    for line, (word, count) in enumerate(zip(rows["word"].fillna(""), rows["count"], strict=True), 1):
        if not word and pd.isna(count):
            continue
        if not word or pd.isna(count) or count < 1 or count != int(count):
            raise InputError("table_row", line=line)
        words[word] += int(count)
    if not words:
        raise InputError("empty_corpus")
    return dict(words)


def _small_dictionary(source: Source) -> dict[str, int] | None:
    words = source.corpus().words(current().recipe().settings) if source.light else None
    return words if words and len(words) <= MOST_TABLE_ROWS else None


def _reading(key: str) -> str:
    names = {name: t(f"own.reading.{name}") for name in READINGS}
    return st.segmented_control(
        t("own.reading.label"),
        list(names),
        default="auto",
        format_func=names.__getitem__,
        required=True,
        key=f"{key}_as",
    )


def _use(data: str | bytes, read_as: str, encoding: str = "auto") -> None:
    """Take the corpus only once it has been read, so that a mistake can be put right where it was made."""
    view = current()
    link = view.awaited if view.awaited and view.awaited.page == view.page else None
    source = Source(CUSTOM, data, read_as, encoding)
    if read_as == "auto" and logfile.looks_like_log(data):
        opening = Task(f"open {source.key}", recipes.open_saved, (data,), source.light)
        _reopen(*runs.wait([opening])[0])
    else:
        limits.check("corpus_bytes", len(data.encode(errors="replace") if isinstance(data, str) else data))
        source = address.read_as_in(link.query, source) if link else source
        task = Task(f"check {source.key}", recipes.check, (source,), source.light)
        runs.wait([task], "progress.reading")
        view.pick(source)
    if link:
        address.read(link.query, view, supplied=True)
    st.rerun()


def _reopen(corpus: Corpus, settings: Settings) -> None:
    plain = vars(Settings())
    changed = {name: value for name, value in vars(settings).items() if value != plain[name]}
    # Its `min_count` stands even where it is 1, or the app would choose one by itself.
    current().reopen(Source(CUSTOM, corpus), changed | {"min_count": settings.min_count})
