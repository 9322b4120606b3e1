// The lecture's bar. A key that the slide has no more use for turns to the next slide, or to the one before.

import { Board } from "../board.js";
import { listenForKeys } from "../keys.js";
import { presenting } from "../present.js";

/** A slide may be drawn a moment after its bar, and a key pressed in between would skip it. */
const SETTLING_MS = 250;
const WAYS = { next: "next", play: "next", back: "back" };

/** The slides whose cover is off. */
const opened = new Set();

export class Deck extends Board {
  #stop = new AbortController();
  #data = {};
  #since = 0;

  constructor(root) {
    super(root);
    const { signal } = this.#stop;
    listenForKeys(null, (control) => this.#lift(WAYS[control]), signal, -1);
    listenForKeys(null, (control) => this.#turn(WAYS[control]), signal, 1);
    document.addEventListener("click", ({ target }) => this.#clicked(target), { signal });
  }

  update(data, send) {
    if (data.slide !== this.#data.slide) this.#since = performance.now();
    this.#data = data;
    super.update(data, send);
    this.#cover();
  }

  destroy() {
    this.#stop.abort();
    super.destroy();
  }

  get #isCovered() {
    return this.#data.covered && presenting() && !opened.has(this.#data.slide);
  }

  #clicked(target) {
    if (target.closest(".deck-cover")) this.#lift("next");
    if (!target.closest(".deck summary")) this.root.querySelector("details[open]")?.removeAttribute("open");
  }

  #lift(way) {
    if (way !== "next" || !this.#isCovered) return false;
    opened.add(this.#data.slide);
    return this.#cover();
  }

  #turn(way) {
    if (!way || !presenting()) return false;
    if (way === "back" && opened.delete(this.#data.slide)) return this.#cover();
    if (performance.now() - this.#since >= SETTLING_MS) this.root.querySelector(`[data-key="${way}"]`).click();
  }

  #cover() {
    this.root.querySelector(".deck").toggleAttribute("data-covered", this.#data.covered && !opened.has(this.#data.slide));
  }
}
