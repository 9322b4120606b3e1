// The window of steps: fetches frames near the current step ahead of time, and forgets far ones.

const WINDOWS_KEPT = 12;
const RETRY_MS = 1000;

/** The host's `ask({ window })` or `ask({ step })` promises packed frames or peeks, or nothing if it has none now. */
export class AskedFrames {
  #windows = new Map();
  #pending = new Set();
  #peeks = {};

  constructor({ steps, window }, arrived, ask) {
    Object.assign(this, { steps, size: window, arrived, ask });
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
    if (this.#peeks.step !== step) this.#peeks = { step, asked: this.ask({ step }).then(unpacked) };
    const { peeks } = await this.#peeks.asked;
    if (!peeks) this.#peeks = {};
    return peeks?.[key];
  }

  async #load(number) {
    this.#pending.add(number);
    const { frames } = unpacked(await this.ask({ window: number }));
    if (frames) this.#windows.set(number, frames);
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    this.#pending.delete(number);
    this.arrived();
  }
}

function unpacked({ parts, frames, peeks } = {}) {
  const filled = (slots) => mapped(slots, (numbers) => numbers.map((number) => parts[number]));
  return { frames: frames?.map((frame) => ({ ...frame, slots: filled(frame.slots) })), peeks: peeks && mapped(peeks, filled) };
}

const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
