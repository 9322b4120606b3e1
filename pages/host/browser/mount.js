// Joins our boards and players to Streamlit's components.

import { nameElementsWith } from "../board.js";
import { provideVega } from "../charts.js";
import { send } from "./tab.js";

provideVega(() => import("../vega.js"));
nameElementsWith("st-key-");

/** By the element that Streamlit gives us: the component's key, and our instance in it. */
const mounted = new WeakMap();

/** Streamlit calls a module again on every change, so each keeps one instance for each place on the page. */
export function mountable(create) {
  return ({ parentElement: parent, key, data }) => {
    if (mounted.get(parent)?.key !== key) {
      unmount(parent);
      mounted.set(parent, { key, instance: create(parent.appendChild(document.createElement("div"))) });
    }
    mounted.get(parent).instance.update(data, (action) => send(action, data.page));
    // Streamlit also cleans up after a call that the next one has overtaken, while the component lives on.
    return () => parent.isConnected || unmount(parent);
  };
}

function unmount(parent) {
  const { instance } = mounted.get(parent) ?? {};
  mounted.delete(parent);
  instance?.destroy();
  instance?.root.remove();
}
