// Rows of tokens: pointing at a word marks it in every row, and presenting uncovers the rows one at a time.

import { listenForKeys } from "./keys.js";
import { onPresenting, presenting } from "./present.js";

/** Sizes to try, so that all rows fit the screen in front of a room. */
const SCALES = [1.3, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6];

/** How many rows of each text are uncovered, so that they stay so after a look at a replay. */
const uncovered = new Map();

export class Rows {
  #stop = new AbortController();
  #keys;
  #pointed = null;

  constructor(root) {
    this.root = root;
    const { signal } = this.#stop;
    root.addEventListener("pointerover", ({ target }) => this.#point(target));
    root.addEventListener("pointerleave", () => this.#point(null));
    root.addEventListener("focusin", ({ target }) => this.#point(target));
    root.addEventListener("focusout", () => this.#point(null));
    root.addEventListener("click", ({ target }) => target.closest(".covered") && this.#press("next"));
    onPresenting(() => this.update(), signal);
    addEventListener("resize", () => this.#fit(), { signal });
  }

  update() {
    this.#keys?.abort();
    if (!this.#list) return;
    this.#keys = new AbortController();
    if (presenting()) listenForKeys(this.root, (control) => this.#press(control), this.#keys.signal);
    this.#cover();
    this.#fit();
    // What lies above the rows may still be on its way.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    for (let around = this.root.parentElement; around; around = around.parentElement) observer.observe(around);
    this.#keys.signal.addEventListener("abort", () => observer.disconnect());
  }

  destroy() {
    this.#stop.abort();
    this.#keys?.abort();
  }

  get #list() {
    return this.root.querySelector("[data-reveals]");
  }

  #point(target) {
    const word = target?.closest("[data-from]") ?? null;
    if (word === this.#pointed) return;
    this.#pointed = word;
    for (const each of this.root.querySelectorAll(".pointed")) each.classList.remove("pointed");
    for (const each of word?.closest("[data-marks]").querySelectorAll("[data-from]") ?? []) {
      if (startsBeforeEnd(each, word) && startsBeforeEnd(word, each)) each.classList.add("pointed");
    }
  }

  #press(control) {
    const { dataset, children } = this.#list;
    const now = uncovered.get(dataset.reveals) ?? 0;
    const wanted = { first: 0, back: now - 1, last: children.length }[control] ?? now + 1;
    uncovered.set(dataset.reveals, Math.max(0, Math.min(children.length, wanted)));
    this.#cover();
    return uncovered.get(dataset.reveals) !== now;
  }

  #cover() {
    const { dataset, children } = this.#list;
    const shown = presenting() ? (uncovered.get(dataset.reveals) ?? 0) : children.length;
    [...children].forEach((row, index) => row.classList.toggle("covered", index >= shown));
  }

  #fit() {
    const list = this.#list;
    const large = document.documentElement.classList.contains("large-type");
    list?.style.removeProperty("--scale");
    if (!list || !(presenting() || large)) return;
    let scrolled = 0;
    for (let around = list; around; around = around.parentElement) scrolled += around.scrollTop;
    for (const scale of presenting() ? SCALES : SCALES.filter((each) => each <= 1 && each >= 0.8)) {
      list.style.setProperty("--scale", scale);
      if (this.root.getBoundingClientRect().bottom + scrolled <= innerHeight - 8) break;
    }
  }
}

const startsBeforeEnd = (one, other) => Number(one.dataset.from) < Number(other.dataset.to);
