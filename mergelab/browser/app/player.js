// The player in the app: its frames come from the server, and its step goes into the address.

import { Player } from "../player.js";
import { showStep } from "./address.js";
import { ServedFrames } from "./frames.js";
import { mountable } from "./mount.js";

const host = { frames: (data, arrived) => new ServedFrames(data, arrived), stepped: showStep };

export default mountable((root) => new Player(root, host));
