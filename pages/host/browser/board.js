import { Board } from "../board.js";
import { mountable } from "./mount.js";

export default mountable((root) => new Board(root));
