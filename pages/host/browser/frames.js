// The window of steps: fetches frames near the current step ahead of time, and forgets far ones.

import { callServer } from "./tab.js";

const WINDOWS_KEPT = 12;
const RETRY_MS = 1000;
const MOST_REFUSALS = 4;

export class ServedFrames {
  #windows = new Map();
  #pending = new Set();
  #refusals = 0;
  #peeks = {};

  constructor({ frames, steps, window }, arrived) {
    Object.assign(this, { url: frames, steps, size: window, arrived });
  }

  at(step) {
    return this.#windows.get(Math.floor(step / this.size))?.[step % this.size];
  }

  /** Asks for the step's own window first. Two requests at most, so a dragged scrubber builds no queue. */
  want(step) {
    const here = Math.floor(step / this.size);
    const near = this.#windows.has(here) ? [here + 1, here - 1, here + 2] : [here];
    const most = this.#windows.has(here) ? 1 : 2;
    for (const number of near) {
      const exists = number >= 0 && number * this.size <= this.steps;
      const asked = this.#windows.has(number) || this.#pending.has(number);
      if (exists && !asked && this.#pending.size < most) this.#load(number);
    }
    for (const number of this.#windows.keys()) {
      if (this.#windows.size > WINDOWS_KEPT && Math.abs(number - here) > 3) this.#windows.delete(number);
    }
  }

  async peek(step, key) {
    if (this.#peeks.step !== step) this.#peeks = { step, asked: fetchFrames(`${this.url}${step}?peeks`) };
    const { peeks } = await this.#peeks.asked;
    if (!peeks) this.#peeks = {};
    return peeks?.[key];
  }

  async #load(number) {
    this.#pending.add(number);
    const { frames, unknown } = await fetchFrames(this.url + number);
    this.#refusals = unknown ? this.#refusals + 1 : 0;
    // A server that keeps saying that it does not know the scene was restarted.
    if (unknown && this.#refusals % MOST_REFUSALS === 0) callServer();
    if (frames) this.#windows.set(number, frames);
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    this.#pending.delete(number);
    this.arrived();
  }
}

async function fetchFrames(url) {
  try {
    const response = await fetch(url);
    if (response.status === 404) return { unknown: true };
    const { parts, frames = [], peeks = {} } = await response.json();
    for (const slots of [...frames.map((frame) => frame.slots), ...Object.values(peeks)]) {
      for (const name of Object.keys(slots)) slots[name] = slots[name].map((number) => parts[number]);
    }
    return { frames, peeks };
  } catch {
    return {}; // the server is away, and the caller tries again
  }
}
