// A piece of HTML made by Python, with its buttons, text boxes and charts wired up.

import { Charts } from "./charts.js";
import { keepingFocus } from "./focus.js";
import { motionAllowed } from "./motion.js";
import { Rows } from "./rows.js";

const TYPING_PAUSE_MS = 120;

export class Board {
  #layout = null;
  #timer;

  constructor(root) {
    this.root = root;
    this.charts = new Charts(root);
    this.rows = new Rows(root);
    root.addEventListener("click", ({ target }) => this.#clicked(target));
    root.addEventListener("input", ({ target }) => {
      if (!target.dataset.input) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.send({ name: target.dataset.input, value: target.value }), TYPING_PAUSE_MS);
    });
  }

  /** Takes new data and a way to reach Python, if there is one. Says whether the layout was replaced. */
  update(data, send) {
    Object.assign(this, { send, screen: data.screen });
    const replaced = data.layout !== this.#layout;
    if (replaced) {
      this.#layout = data.layout;
      const shown = [...this.root.querySelectorAll('[data-show][aria-pressed="true"]')].map((tab) => tab.dataset.show);
      this.lostFocus = keepingFocus(this.root, () => (this.root.innerHTML = data.layout));
      shown.forEach((name) => this.#show(name));
      this.rows.update();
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
    this.rows.destroy();
  }

  #clicked(target) {
    const button = target.closest("[data-action], [data-show], [data-scroll]");
    const { action, show, scroll, reveal } = button?.dataset ?? {};
    if (action) {
      // What fills a slot may still be from the screen before.
      const screen = button.closest("[data-slot]") ? this.filledFor : this.screen;
      this.send({ name: action, value: valueOf(button), screen });
    }
    if (show) this.#show(show);
    if (scroll) scrollOn(this.root.querySelector(scroll));
    if (reveal) keepInView(document.querySelector(reveal));
  }

  /** Of the panes in one `data-panes` group, shows the one with this name. */
  #show(name) {
    const group = this.root.querySelector(`[data-pane="${name}"]`)?.closest("[data-panes]");
    for (const pane of group?.querySelectorAll("[data-pane]") ?? []) pane.hidden = pane.dataset.pane !== name;
    for (const tab of group?.querySelectorAll("[data-show]") ?? []) tab.ariaPressed = String(tab.dataset.show === name);
  }
}

/** A button marked `data-at-step` is the same from step to step, and says at which it was pressed. */
function valueOf(button) {
  const step = "atStep" in button.dataset ? `${button.closest("[data-step]").dataset.step} ` : "";
  return step + button.dataset.value;
}

/** What a click opens arrives later and changes the element's size, so this holds until the user's next move. */
function keepInView(element) {
  if (!element) return;
  const observer = new ResizeObserver(() => element.scrollIntoView({ behavior: behavior(), block: "nearest" }));
  observer.observe(element);
  const done = new AbortController();
  done.signal.addEventListener("abort", () => observer.disconnect());
  for (const move of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(move, () => done.abort(), { capture: true, passive: true, signal: done.signal });
  }
}

/** A boxful further, or back to the top from the end. */
function scrollOn(box) {
  const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
  box.scrollTo({ top: atEnd ? 0 : box.scrollTop + box.clientHeight, behavior: behavior() });
}

const behavior = () => (motionAllowed() ? "smooth" : "auto");
