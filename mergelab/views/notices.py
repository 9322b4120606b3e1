"""Messages in a coloured box."""

from mergelab.i18n import explain, h
from mergelab.views.html import Child, Html, el
from tokenizer.errors import InputError


def box(kind: str, *children: Child) -> Html:
    return el(f"div.notice.{kind}", *children, role="alert" if kind == "error" else "status")


def error(problem: InputError) -> Html:
    return box("error", explain(problem))


def left_out(title: str, problem: InputError) -> Html:
    """One of several tokenizers cannot be shown."""
    return box("warning", h("pruning.left_out", name=title), " ", explain(problem))
