// The single file: its frames are in the page, and its step is in the address as `#step=3`.

import { provideVega } from "../charts.js";
import { Player } from "../player.js";
import { presenting, setPresenting } from "../present.js";
import { EmbeddedFrames, loadVega, unzipped } from "./embedded.js";
import { offerPrinting } from "./print.js";

const REST_MS = 250;

provideVega(loadVega);
const data = JSON.parse(await unzipped("scene"));
const frames = new EmbeddedFrames(data);
const root = document.querySelector("main").appendChild(document.createElement("div"));
const player = new Player(root, { frames: () => frames, stepped: showInAddress });
let timer;

function followAddress() {
  const params = new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`);
  setPresenting(params.get("present") === "true");
  player.update({ ...data, start: { step: parseInt(params.get("step")) || 0, order: Symbol() } });
}

/** Browsers limit how often the address may change. A notebook's frame has none. */
function showInAddress() {
  clearTimeout(timer);
  if (location.protocol === "about:") return;
  const hash = () => `#step=${player.step}${presenting() ? "&present=true" : location.search ? "&present=false" : ""}`;
  timer = setTimeout(() => history.replaceState(null, "", hash()), REST_MS);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest(".to-present, .leave")) {
    setPresenting(!presenting());
    showInAddress();
  }
  if (target.closest("[data-theme-switch]")) {
    const { style } = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  }
});

addEventListener("hashchange", followAddress);
followAddress();
offerPrinting(data, frames, player);
