// Keeps the address bar equal to the view, and copies it. Python gives the query and the player the step.

import { setPresenting } from "../present.js";
import { copyText } from "./clipboard.js";
import { forget, hasKept, keep, keepFiles, recall } from "./keeping.js";
import { styled } from "./styles.js";
import { restoreTheme } from "./theme.js";

const REST_MS = 250;
const BOXES = "textarea, input.field[data-input]";
const KEPT = ["embed", "embed_options"];

let view = null;
let player = { step: null, owner: null };
let place = null;
let timer;
let session = null;
let send;
/** The page and the address to bring back, until a new session has them. Meanwhile the address stands still. */
let due = null;

/** A server that has forgotten us was told only the tab's first address, and none of the user's text. */
export function meet(name) {
  if (name === session) return;
  session = name;
  if (view) due ??= { page: view.page, address: stepped(viewQuery()) };
  else if (hasKept()) due = { address: String(parameters((name) => !KEPT.includes(name))) };
}

/** Reruns the page, which tells whether the server still knows us. */
export const callServer = () => send?.({ name: "call" });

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

const parameters = (wanted) => new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => wanted(name)));

// Before the query, whose long parts are the likeliest to be cut off.
const stepped = (query) => (player.step && !view.awaiting ? `step=${player.step}&${query}` : query);

function link() {
  const query = [String(parameters((name) => KEPT.includes(name))), stepped(viewQuery())].filter(Boolean).join("&");
  return `${location.origin}${location.pathname}?${query}`;
}

function write() {
  if (view && !due && link() !== location.href) history.replaceState(history.state, "", link());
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

export default function address({ data, setTriggerValue }) {
  send = (action) => setTriggerValue("action", action);
  meet(data.session);
  if (data.restored) due = null;
  if (due) restore({ page: data.page, ...due });
  else remember(data);
  if (!view) restoreTheme();
  view = data;
  const page = document.documentElement;
  page.classList.toggle("settled", !due);
  page.lang = data.language;
  page.classList.toggle("large-type", data.large);
  setPresenting(data.present);
  page.classList.toggle("embedded", new URLSearchParams(location.search).get("embed")?.toLowerCase() === "true");
  for (const [name, text] of Object.entries(data.words)) page.style.setProperty(`--say-${name}`, JSON.stringify(text));
  write();
}

async function restore(where) {
  await styled;
  send({ name: "restore", value: JSON.stringify({ ...(await recall()), ...where }) });
}

function remember({ state, files, files_at: url, forgotten, query }) {
  if (view?.session === session && forgotten > view.forgotten) forget();
  keep({ state, query, ...(document.activeElement?.matches(BOXES) ? {} : { typed: null }) });
  keepFiles(files, url);
}

// What is still in a box has not reached the server. A widget's key is `draft_en`, or page, name and language.
document.addEventListener("input", ({ target }) => {
  if (!target.matches?.(BOXES)) return;
  const key = target.closest('[class*="st-key-"]')?.className.match(/st-key-(\w+)_[a-z]+\b/)?.[1];
  if (key === "draft") keep({ draft: target.value });
  else keep({ typed: [target.dataset.input ?? key?.replace(`${view?.page}_`, ""), target.value] });
});

// Streamlit sends a text box's content when it loses the focus, and Escape would close its dialog first.
const keepDraft = ({ key, target }) => key === "Escape" && target.matches('[role="dialog"] textarea') && target.blur();
addEventListener("keydown", keepDraft, { capture: true });
