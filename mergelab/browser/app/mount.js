// Joins our boards and players to Streamlit's components.

import { provideVega } from "../charts.js";
import { meet } from "./address.js";

provideVega(() => import("../vega.js"));

/** Streamlit calls a module again on every change, so each keeps one instance for each place on the page. */
export function mountable(create) {
  const instances = new WeakMap();
  return ({ parentElement: parent, data, setTriggerValue }) => {
    meet(data.session);
    if (!instances.has(parent)) instances.set(parent, create(parent.appendChild(document.createElement("div"))));
    const instance = instances.get(parent);
    instance.update(data, (action) => setTriggerValue("action", action));
    return () => {
      instance.destroy();
      instance.root.remove();
      instances.delete(parent);
    };
  };
}
