// The Print menu, and the browser's own Print.

import { makeSlides } from "./slides.js";

export function offerPrinting(data, frames, player) {
  const [place, menu] = [document.querySelector(".slides"), document.querySelector(".print")];
  const most = Number(place.dataset.most);
  let chosen = false;

  /** All steps if they fit, or else as many as fit from the current one. */
  function usual() {
    const first = data.steps < most ? 0 : player.step;
    return [first, Math.min(data.steps, first + most - 1)];
  }

  addEventListener("beforeprint", () => chosen || makeSlides(place, data, frames, ...usual()));
  addEventListener("afterprint", () => (chosen = false));
  if (!menu) return;

  const form = menu.querySelector("form");
  const { first, last } = form.elements;
  menu.addEventListener("toggle", () => {
    [first.value, last.value] = usual();
    last.setCustomValidity("");
  });
  form.addEventListener("input", () => {
    const count = last.valueAsNumber - first.valueAsNumber + 1;
    last.setCustomValidity(count >= 1 && count <= most ? "" : form.dataset.refusal);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await makeSlides(place, data, frames, first.valueAsNumber, last.valueAsNumber);
    [chosen, menu.open] = [true, false];
    print();
  });
}
