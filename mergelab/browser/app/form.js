// A board with a form in it. The answer is put together in the browser and sent once, so no click is lost.

import board from "./board.js";
import { stored } from "../storage.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const SCORE = "mergelab-practice";

/** The score as Python last sent it. If the browser denies its storage, this still outlasts the server. */
let score = stored(() => sessionStorage.getItem(SCORE));

export default function form(component) {
  const { data, parentElement: place, setTriggerValue } = component;

  const shown = place.querySelector("form");
  const draft = shown && place.dataset.question === data.question ? answer(shown) : [];
  const hadFocus = place.contains(document.activeElement);
  const unmount = board(component);
  place.dataset.question = data.question;

  keepScore(data.score, (value) => setTriggerValue("action", { name: "restore", value }));

  const fields = [...place.querySelectorAll("input")];
  if (place.querySelector("form") !== shown) fields.forEach((field, at) => restore(field, at, draft));
  if (hadFocus && (place.querySelector("form") !== shown || !place.contains(document.activeElement))) {
    (fields[0] ?? place.querySelector(".practice-main")).focus({ preventScroll: true });
    // On a phone the focused control may lie a screen below what is to be read first.
    (place.querySelector(".notice") ?? place.querySelector(".sentence")).scrollIntoView({ block: "nearest" });
  }
  announce(place, data.announcement);

  place.onsubmit = (event) => {
    event.preventDefault();
    setTriggerValue("action", { name: "answer", value: JSON.stringify([data.question, ...answer(event.target)]) });
  };
  place.onkeydown = (event) => {
    const { target, key, isComposing } = event;
    if (target.type === "checkbox" && key in STEPS) fields[fields.indexOf(target) + STEPS[key]]?.focus();
    const next = fields[fields.indexOf(target) + 1];
    if (key === "Enter" && !isComposing && next?.type === "text" && !next.value) {
      event.preventDefault();
      next.focus();
    }
  };
  // "No cut" and a cut rule each other out.
  place.onchange = ({ target }) => {
    if (target.type !== "checkbox") return;
    for (const field of fields) if ((field.value === "whole") !== (target.value === "whole")) field.checked = false;
  };
  place.onmousedown = (event) => {
    if (event.target.closest("[data-type]")) event.preventDefault(); // the field keeps the focus
  };
  place.onclick = ({ target }) => {
    const text = target.closest("[data-type]")?.dataset.type;
    if (text) type(text, fields);
  };
  return unmount;
}

function answer(form) {
  return new FormData(form).getAll("answer");
}

/** A new session has no score yet, and is offered the one that this tab kept. */
function keepScore({ saved, settled }, offer) {
  if (settled) {
    score = saved;
    stored(() => sessionStorage.setItem(SCORE, saved));
  } else if (score) offer(score);
}

function type(text, fields) {
  const field = fields.find((each) => each === document.activeElement) ?? fields.find((each) => !each.value) ?? fields.at(-1);
  field.focus();
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
}

function restore(field, at, draft) {
  if (field.type === "text") field.value = draft[at] ?? "";
  else field.checked = draft.includes(field.value);
}

/** A live region speaks only if it was there before its text changed, so it stays outside the layout. */
function announce(place, text) {
  const region =
    place.querySelector(":scope > [role=status]") ??
    place.appendChild(Object.assign(document.createElement("p"), { className: "unseen", role: "status" }));
  if (region.textContent !== text) region.textContent = text;
}
