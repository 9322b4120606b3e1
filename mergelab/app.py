"""The app without a host: its screens, and the three ways in which a state comes to be.

    link ── opened ──→ State ── act ──→ State          kept JSON ── restored ──→ State

A host keeps one state for each tab, draws it with `screens.page.draw`, and passes on the user's actions.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from mergelab.i18n import speaking
from mergelab.screens.check import screen as check
from mergelab.screens.common import awaiting, corpus, header, own_text, previewing, qr, settings
from mergelab.screens.compare import screen as compare
from mergelab.screens.lecture.screen import Lecture
from mergelab.screens.lessons import screen as lessons
from mergelab.screens.merges import screen as merges
from mergelab.screens.practice import screen as practice
from mergelab.screens.screen import Drafting, Handler
from mergelab.screens.segment import real_page, trained_page
from mergelab.screens.vocabulary import screen as vocabulary
from mergelab.state import address, changes, storing
from mergelab.state.state import Action, State
from mergelab.work import Work
from tokenizer.errors import InputError

#: In the order of the header. The first is the home page.
SCREENS = {
    module.SCREEN.name: module.SCREEN
    for module in (merges, compare, trained_page, vocabulary, real_page, lessons, practice, check)
}


def opened(state: State, page: str, query: str) -> State:
    """The state once an address is opened. One with no query only names a page."""
    state = changes.turn_to(state, page)
    return _arrive(address.read(state, query, SCREENS[page].parameters) if query else state)


def restored(kept: str, files: Mapping[str, bytes], page: str, query: str, *, is_new_link: bool) -> State:
    """The state that a tab kept. Its address is read only if it is new, or if the state cannot be had."""
    try:
        state = storing.from_json(kept, files)
    except InputError as error:
        return changes.notify(opened(State(), page, query), error)
    if is_new_link:
        state = opened(_settled(state), page, query)
    elif state.page != page:
        state = _arrive(changes.turn_to(state, page))
    has_files = bool(state.uploads.keys() - {changes.DRAFT}) or "data" in address.write(state)[1]
    return replace(state, restored=has_files and not state.awaiting)


def act(state: State, action: Action, work: Work) -> State:
    """The state after an action. One that needs unfinished work raises `Pending`, and is tried again."""
    handler = _handler(state, action.name)
    state = state if isinstance(handler, Drafting) else _settled(state)
    try:
        with speaking(state.language):
            after = handler(state, action.value, work)
    except InputError as error:
        return changes.notify(state, error)
    if after.awaiting and after.awaiting.why.code == awaiting.SUPPLIED:
        return _follow_link(after)
    return after if after.page == state.page else _arrive(after)


def _settled(state: State) -> State:
    """Without what was said about the last action."""
    order = state.order and replace(state.order, from_link=False)
    return replace(state, notices=(), restored=False, order=order)


def _arrive(state: State) -> State:
    if state.awaiting:
        return state
    arrived = SCREENS[state.page].arrive(state)
    return arrived if arrived.page == state.page else _arrive(arrived)


def _follow_link(state: State, *_: object) -> State:
    if not (state.awaiting and state.own):
        return state
    return _arrive(address.read(state, state.awaiting.query, SCREENS[state.page].parameters, supplied=True))


def _forget(state: State, *_: object) -> State:
    """Of each page's parameters, the choices stay and the typed texts go."""
    choices = {
        page: {name: value for name, value in params.items() if SCREENS[page].parameters.get(name) is not str}
        for page, params in state.params.items()
    }
    return replace(changes.forget(state), params=choices)


def _handler(state: State, name: str) -> Handler:
    screen = SCREENS[state.page]
    if handler := screen.actions.get(name) or OF_THE_TAB.get(name):
        return handler
    if pass_on := screen.pass_on:
        return lambda state, value, work: pass_on(state, Action(name, value), work)
    if name in ACTIONS:
        return ACTIONS[name]
    if name in screen.parameters:
        return lambda state, value, _: _set_parameter(state, name, value)
    if name.startswith("local_"):
        return lambda state, value, _: changes.set_local(state, **{name.removeprefix("local_"): value})
    return lambda state, *_: state  # from a page that the user has left


def _set_parameter(state: State, name: str, value: Any) -> State:
    kind = SCREENS[state.page].parameters[name]
    if value is None or (value == "" and kind is not str):
        return changes.set_params(state, **{name: None})
    address.check(name, changes.as_text(value), kind)
    return changes.set_params(state, **{name: value})


def _close(state: State, name: str, _: object) -> State:
    """A second text that was not taken must not wait in the dialog for the next corpus."""
    if state.opened != name:
        return state
    offer = previewing.offer_of(state)
    return replace(previewing.with_offer(state, None) if offer and offer.is_test else state, opened="")


def _turn_to(state: State, page: str, *, resume: bool = False) -> State:
    return changes.turn_to(state, page, resume=resume) if page in SCREENS else state


#: Those that every page has. The first kind are about the tab, and the second about what it shows.
OF_THE_TAB: dict[str, Handler] = {
    **header.ACTIONS,
    **qr.ACTIONS,
    "forget": _forget,
    "page": lambda state, page, _: _turn_to(state, page),
    # The browser's Back, to an address that held a visit. To any other, Back is the same as `page`.
    "resume": lambda state, page, _: _turn_to(state, page, resume=True),
    "open": lambda state, name, _: replace(state, opened=name),
    "close": _close,
}
ACTIONS: dict[str, Handler] = {
    **corpus.ACTIONS,
    **settings.ACTIONS,
    **own_text.ACTIONS,
    "end_visit": lambda state, *_: changes.end_visit(state),
    "use_anyway": _follow_link,
    "leave_link": lambda state, *_: replace(state, awaited=None),
}
# It comes last, because its slides are the other screens.
SCREENS["lecture"] = Lecture(dict(SCREENS), opened, act).screen()
