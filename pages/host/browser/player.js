// The player in the app: its frames come from the server, and the tab keeps its step for each thing that it plays.

import { Player } from "../player.js";
import { showStep } from "./address.js";
import { ServedFrames } from "./frames.js";
import { keep, record } from "./keeping.js";
import { mountable } from "./mount.js";
import { restoring } from "./tab.js";

const MOST_KEPT = 100;

/** By place, the step. And the tokens of the orders that have been obeyed. */
const steps = new Map(record.steps);
let obeyed = record.obeyed ?? [];
let moves = 0;

class AppPlayer extends Player {
  #place;
  #restored;

  constructor(root) {
    super(root, { frames: (data, arrived) => new ServedFrames(data, arrived), stepped: (step) => this.#stepped(step) });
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
    return restoring() && !this.#restored;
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

export default mountable((root) => new AppPlayer(root));
