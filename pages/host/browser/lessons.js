import { AppLessons } from "../app/lessons.js";
import { mountable } from "./mount.js";

export default mountable((root) => new AppLessons(root));
