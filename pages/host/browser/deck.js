import { Deck } from "../app/deck.js";
import { mountable } from "./mount.js";

export default mountable((root) => new Deck(root));
