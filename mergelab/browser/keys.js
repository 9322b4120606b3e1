// The player's keys work anywhere on the page, except where they already mean something.

import { presenting } from "./present.js";

const CONTROLS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
/** What a presenter's clicker sends. Otherwise these keys scroll. */
const CLICKER = { PageUp: "back", PageDown: "next" };
const TYPING = 'textarea, select, canvas, [contenteditable], input:not([type="range"], [role="combobox"])';
const OPEN = '[role="dialog"], [role="listbox"], [role="menu"], dialog';
const USES_ARROWS = 'input, [role="radio"], [role="tab"], [role="slider"], [role="toolbar"] *, [role="radiogroup"] *';
const USES_SPACE = "button, summary, a, input";

export function listenForKeys(root, press, signal) {
  // After a click on a button the arrows should still step. After Tab they belong to the button.
  let tabbed = false;
  document.addEventListener("pointerdown", () => (tabbed = false), { capture: true, signal });
  document.addEventListener("keydown", onKey, { capture: true, signal });

  function onKey(event) {
    if (event.key === "Tab") tabbed = true;
    const clicked = presenting() ? CLICKER[event.key] : undefined;
    const control = CONTROLS[event.key] ?? clicked;
    if (!control || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = event.composedPath()[0];
    if ((!clicked && target.matches?.(TYPING)) || target.closest?.(OPEN) || target.ariaExpanded === "true") return;
    const onScrubber = target.type === "range" && root.contains(target);
    const otherSlider = !onScrubber && (target.type === "range" || target.role === "slider");
    const taken = tabbed && !clicked && !onScrubber && target.matches?.(control === "play" ? USES_SPACE : USES_ARROWS);
    if (otherSlider || taken || !onScreen(root)) return;
    event.preventDefault();
    event.stopPropagation();
    press(control);
  }
}

function onScreen(root) {
  const { top, bottom } = root.getBoundingClientRect();
  return bottom > 80 && top < innerHeight;
}
