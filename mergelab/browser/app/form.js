// A board with a form in it. The answer is put together in the browser and sent once, so no click is lost.

import board from "./board.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export default function form(component) {
  const { data, parentElement: place, setTriggerValue } = component;

  const shown = place.querySelector("form");
  const draft = shown && place.dataset.question === data.question ? answer(shown) : [];
  const hadFocus = place.contains(document.activeElement);
  const unmount = board(component);
  place.dataset.question = data.question;

  const fields = [...place.querySelectorAll("input")];
  if (place.querySelector("form") !== shown) fields.forEach((field) => restore(field, draft));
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
  place.onkeydown = ({ target, key }) => {
    if (target.type === "checkbox" && key in STEPS) fields[fields.indexOf(target) + STEPS[key]]?.focus();
  };
  return unmount;
}

function answer(form) {
  return new FormData(form).getAll("answer");
}

function restore(field, draft) {
  if (field.type === "text") field.value = draft[0] ?? "";
  else field.checked = draft.includes(field.value);
}

/** A live region speaks only if it was there before its text changed, so it stays outside the layout. */
function announce(place, text) {
  const region =
    place.querySelector(":scope > [role=status]") ??
    place.appendChild(Object.assign(document.createElement("p"), { className: "unseen", role: "status" }));
  if (region.textContent !== text) region.textContent = text;
}
