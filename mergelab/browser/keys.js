// The player's keys work anywhere on the page, except where they already mean something.

import { presenting } from "./present.js";

const CONTROLS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
/** What a presenter's clicker sends. Otherwise these keys scroll. */
const CLICKER = { PageUp: "back", PageDown: "next" };
const TYPING = 'textarea, select, canvas, [contenteditable], input:not([type="range"], [role="combobox"])';
const OPEN = '[role="dialog"], [role="listbox"], [role="menu"], dialog';
const USES_ARROWS = 'input, [role="radio"], [role="tab"], [role="slider"], [role="toolbar"] *, [role="radiogroup"] *';
const USES_SPACE = "button, summary, a, input";

const listeners = new Set();
/** After a click on a button the arrows should still step. After Tab they belong to the button. */
let tabbed = false;

/**
 * `press(control, forRoom)` gives false if it has nothing left to show, and the key then goes to the next listener,
 * by their `turn`. `forRoom` says that the key must move the show on, whatever has the focus.
 * A listener with a `root` hears keys only while that is on screen.
 */
export function listenForKeys(root, press, signal, turn = 0) {
  const listener = { root, press, turn };
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

function onKey(event) {
  if (event.key === "Tab") tabbed = true;
  const clicked = presenting() ? CLICKER[event.key] : undefined;
  const control = CONTROLS[event.key] ?? clicked;
  if (!control || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const target = event.composedPath()[0];
  if ((!clicked && target.matches?.(TYPING)) || target.closest?.(OPEN) || target.ariaExpanded === "true") return;
  const forRoom = Boolean(clicked) || (presenting() && !tabbed);
  const able = [...listeners].filter(({ root }) => (!root || onScreen(root)) && (forRoom || !belongsTo(target, control, root)));
  const taken = able.sort((one, other) => one.turn - other.turn).some(({ press }) => press(control, forRoom) !== false);
  if (taken || (forRoom && able.length)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Whether the focused element has a use of its own for the key. A player's own slider has none. */
function belongsTo(target, control, root) {
  if (target.type === "range" || target.role === "slider") return !root?.contains(target);
  return tabbed && target.matches?.(control === "play" ? USES_SPACE : USES_ARROWS);
}

function onScreen(root) {
  const { top, bottom } = root.getBoundingClientRect();
  return bottom > 80 && top < innerHeight;
}

document.addEventListener("pointerdown", () => (tabbed = false), { capture: true });
document.addEventListener("keydown", onKey, { capture: true });
