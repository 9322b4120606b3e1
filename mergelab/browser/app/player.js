// The player in the app: its frames come from Python, and the tab keeps its step for each thing that it plays.

import { Player } from "../player.js";
import { showStep } from "./address.js";
import { AskedFrames } from "./frames.js";
import { keep, record } from "./keeping.js";

const MOST_KEPT = 100;

/** By place, the step. And the tokens of the orders that have been obeyed. */
const steps = new Map(record.steps);
let obeyed = record.obeyed ?? [];
let moves = 0;

/** The host gives `ask(frames, question)` for the frames, and says whether it is still `restoring()` the tab's state. */
export class AppPlayer extends Player {
  #place;
  #restored;
  #isRestoring;

  constructor(root, ask, restoring = () => false) {
    const frames = (data, arrived) => new AskedFrames(data, arrived, (question) => ask(data.frames, question));
    super(root, { frames, stepped: (step) => this.#stepped(step) });
    this.#isRestoring = restoring;
  }

  update({ place, order, restored, ...data }, send) {
    [this.#place, this.#restored] = [place, restored];
    // Until the kept state is back, the server's order is only what it read in the address.
    if (order && !obeyed.includes(order.token) && !this.#restoring) {
      obeyed = [...obeyed, order.token].slice(-MOST_KEPT);
      steps.set(place, order.step);
      moves++;
    }
    super.update({ ...data, start: { step: steps.get(place) ?? 0, order: `${place} ${moves} ${this.#restoring}` } }, send);
  }

  /** The player may hear that the state is back before the tab does. */
  get #restoring() {
    return this.#isRestoring() && !this.#restored;
  }

  #stepped(step) {
    if (step !== null && !this.#restoring) {
      steps.delete(this.#place); // so that the latest stays last
      steps.set(this.#place, step);
    }
    showStep(step, this);
  }
}

const save = () => keep({ steps: [...steps].slice(-MOST_KEPT), obeyed });
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
