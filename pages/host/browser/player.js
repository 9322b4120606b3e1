// The player, with its frames fetched from the server. So stepping causes no rerun.

import { AppPlayer } from "../app/player.js";
import { mountable } from "./mount.js";
import { callServer, restoring } from "./tab.js";

const MOST_REFUSALS = 4;

let refusals = 0;

async function ask(url, { window, step }) {
  try {
    const response = await fetch(step === undefined ? url + window : `${url}${step}?peeks`);
    refusals = response.status === 404 ? refusals + 1 : 0;
    // A server that keeps saying that it does not know the scene was restarted.
    if (refusals && refusals % MOST_REFUSALS === 0) callServer();
    return response.ok ? await response.json() : {};
  } catch {
    return {}; // the server is away, and the player asks again
  }
}

export default mountable((root) => new AppPlayer(root, ask, restoring));
