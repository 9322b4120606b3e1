// A piece of HTML made by Python, with its buttons, text boxes and charts wired up.

import { Charts } from "./charts.js";
import { motionAllowed } from "./motion.js";

const TYPING_PAUSE_MS = 120;
const REVEAL_MS = 450;

export class Board {
  #layout = null;
  #timer;

  constructor(root) {
    this.root = root;
    this.charts = new Charts(root);
    root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-action]");
      if (button) this.send(button.dataset.action, valueOf(button));
      if (button?.dataset.reveal) setTimeout(() => reveal(button.dataset.reveal), REVEAL_MS);
    });
    root.addEventListener("input", ({ target }) => {
      if (!target.dataset.input) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.send(target.dataset.input, target.value), TYPING_PAUSE_MS);
    });
  }

  /** Takes new data from Python, and says whether the layout was replaced. */
  update({ data, setTriggerValue }) {
    this.send = (name, value) => setTriggerValue("action", { name, value });
    const replaced = data.layout !== this.#layout;
    if (replaced) {
      this.#layout = data.layout;
      this.lostFocus = keepingFocus(this.root, () => (this.root.innerHTML = data.layout));
    }
    for (const [name, value] of Object.entries(data.inputs ?? {})) {
      const input = this.root.querySelector(`[data-input="${name}"]`);
      if (input && (replaced || input !== document.activeElement)) input.value = value;
    }
    this.charts.update(data);
    return replaced;
  }

  destroy() {
    clearTimeout(this.#timer);
    this.charts.destroy();
  }
}

/** A button marked `data-at-step` is the same from step to step, and says at which it was pressed. */
function valueOf(button) {
  const step = "atStep" in button.dataset ? `${button.closest("[data-step]").dataset.step} ` : "";
  return step + button.dataset.value;
}

/** Scrolls to the part of the page that a button has just opened. */
function reveal(key) {
  document.querySelector(`.st-key-${key}`)?.scrollIntoView({ behavior: motionAllowed() ? "smooth" : "auto" });
}

/**
 * Replacing a focused element would send a keyboard user back to the top of the page, so its twin takes the focus.
 * If there is none yet, this returns a selector for it.
 */
export function keepingFocus(root, change) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  change();
  if (!focused || focused === document.activeElement) return null;
  const names = focused.dataset.key ? ["key", "action"] : ["action", "value", "input", "jump", "control"];
  const attributes = names.filter((name) => name in focused.dataset);
  const selector = attributes.map((name) => `[data-${name}="${CSS.escape(focused.dataset[name])}"]`).join("");
  const twin = focused.isConnected ? focused : selector && root.querySelector(selector);
  if (twin) twin.focus({ preventScroll: true });
  return twin ? null : selector;
}

/** Streamlit calls a module again on every change, so each keeps one instance for each place on the page. */
export function mountable(create) {
  const instances = new WeakMap();
  return (component) => {
    const parent = component.parentElement;
    if (!instances.has(parent)) instances.set(parent, create(parent.appendChild(document.createElement("div"))));
    const instance = instances.get(parent);
    instance.update(component);
    return () => {
      instance.destroy();
      instance.root.remove();
      instances.delete(parent);
    };
  };
}

export default mountable((root) => new Board(root));
