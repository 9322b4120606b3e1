// Joins our boards and players to Streamlit's components.

import { nameElementsWith } from "../board.js";
import { provideVega } from "../charts.js";
import { send } from "./tab.js";

provideVega(() => import("../vega.js"));
nameElementsWith("st-key-");

/** Streamlit calls a module again on every change, so each keeps one instance for each place on the page. */
export function mountable(create) {
  const instances = new WeakMap();
  return ({ parentElement: parent, data }) => {
    if (!instances.has(parent)) instances.set(parent, create(parent.appendChild(document.createElement("div"))));
    const instance = instances.get(parent);
    instance.update(data, (action) => send(action, data.page));
    return () => {
      instance.destroy();
      instance.root.remove();
      instances.delete(parent);
    };
  };
}
