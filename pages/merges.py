"""Merges: how does a tokenizer learn its pieces?"""

from functools import partial

from mergelab.views import watch
from mergelab.views.merges.scene import MergesScene
from pages.host import downloads, notices, overruling, own_text, settings_menu, toolbar
from pages.host.mount import Actions
from pages.host.player import play
from pages.host.session import ask_for, current
from pages.parts.merges import code, log_table, pruning
from tokenizer import limits
from tokenizer.algorithms import MERGING


def render() -> None:
    view = current()
    with toolbar.row(view.algorithm):
        toolbar.corpus_picker(width=250)
        toolbar.algorithm_picker()
        settings_menu.menu()
    if view.algorithm in MERGING:
        _merging()
    else:
        pruning.show()


def _merging() -> None:
    view = current()
    with notices.area():
        (run,) = overruling.train()
        plain = overruling.unforced(run)
        toolbar.provenance(run)
    downloads.menu(run)

    watched = watch.text(run, view.given("text"))
    actions: Actions = {
        **overruling.actions(run),
        "text": partial(view.set, "text"),
        "further": lambda merges: view.set("further", min(max(10, 2 * int(merges)), limits.limit("merges"))),
        "own": lambda _: ask_for(own_text.dialog),
        "log": lambda _: ask_for(partial(log_table.dialog, run)),
        "code": lambda _: ask_for(code.dialog),
        "check": lambda _: setattr(view, "next_page", "check"),
    }
    scene = MergesScene(run, watched, plain)
    play(scene, actions=actions, inputs={"text": watched}, start=view.start(view.run_key()))
