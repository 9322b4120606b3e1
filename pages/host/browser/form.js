import { Form } from "../form.js";
import { mountable } from "./mount.js";

export default mountable((root) => new Form(root));
