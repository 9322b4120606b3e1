// Keeps the address bar equal to the view, and copies it. Python gives the query and the player the step.

import { setPresenting } from "../present.js";
import { copyText } from "./clipboard.js";
import { restoreTheme } from "./theme.js";

const REST_MS = 250;
const KEPT = ["embed", "embed_options"];

let view = null;
let player = { step: null, owner: null };
let place = null;
let timer;

export function showStep(step, owner) {
  if (step === null && owner !== player.owner) return;
  player = { step, owner };
  // Browsers limit how often the address may change.
  clearTimeout(timer);
  timer = setTimeout(write, REST_MS);
}

/** A lesson's parameters, which the browser owns. A new place is a new entry in the history. */
export function showPlace(params, isNew = false) {
  place = params;
  if (view?.page !== "lessons") return;
  if (isNew && link() !== location.href) history.pushState(history.state, "", link());
  else write();
}

function viewQuery() {
  if (!place || view.page !== "lessons") return view.query;
  const params = new URLSearchParams(view.query);
  for (const [name, value] of Object.entries(place)) params.set(name, value);
  return String(params);
}

function link() {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => KEPT.includes(name));
  const step = player.step ? [["step", player.step]] : [];
  // Before the query, whose long parts are the likeliest to be cut off.
  const query = [String(new URLSearchParams([...kept, ...step])), viewQuery()].filter(Boolean).join("&");
  return `${location.origin}${location.pathname}?${query}`;
}

function write() {
  if (view && link() !== location.href) history.replaceState(history.state, "", link());
}

document.addEventListener("click", (event) => {
  const button = event.target.closest?.("[data-copy]");
  if (button && view) copyText(link(), button, view);
  const menu = event.target.closest?.("[data-menu]");
  const open = document.documentElement.classList.toggle("menu-open", menu ? undefined : false);
  document.querySelector("[data-menu]")?.setAttribute("aria-expanded", open);
});

// Going back changes the address, and a write still due would undo that.
addEventListener("popstate", () => {
  clearTimeout(timer);
  if (new URLSearchParams(location.search).has("lesson")) place = null;
});

export default function address({ data }) {
  // A server that has forgotten us was told only the page's first address. The current one brings the view back.
  if (view && view.session !== data.session) return location.reload();
  if (!view) restoreTheme();
  view = data;
  const page = document.documentElement;
  page.lang = data.language;
  page.classList.toggle("large-type", data.large);
  setPresenting(data.present);
  page.classList.toggle("embedded", new URLSearchParams(location.search).get("embed")?.toLowerCase() === "true");
  for (const [name, text] of Object.entries(data.words)) page.style.setProperty(`--say-${name}`, JSON.stringify(text));
  write();
}

// Streamlit sends a text box's content when it loses the focus, and Escape would close its dialog first.
const keepDraft = ({ key, target }) => key === "Escape" && target.matches('[role="dialog"] textarea') && target.blur();
addEventListener("keydown", keepDraft, { capture: true });
