// Printing: one step a page.

import { datasetNames, embed } from "../charts.js";
import { fillSlots } from "../slots.js";

/**
 * Draws each step off screen, and keeps a copy. It waits for nothing but promises,
 * so it is done before the page is printed, even when it starts from `beforeprint`.
 */
export async function makeSlides(place, data, frames, first, last) {
  const model = Object.assign(document.createElement("div"), { className: "slide player", innerHTML: data.layout });
  model.replaceChildren(model.querySelector(".stage"));
  model.insertAdjacentHTML("beforeend", '<div class="position" data-slot="position"></div>');
  place.replaceChildren(model);
  fillSlots(model, frames.at(first).slots, false);
  const charts = await Promise.all([...model.querySelectorAll("[data-chart]")].map((chart) => still(chart, data)));
  for (let step = first; step <= last; step++) {
    const frame = frames.at(step);
    fillSlots(model, frame.slots, false);
    await Promise.all(charts.map((draw) => draw(frame.data)));
    place.append(model.cloneNode(true));
  }
  model.remove();
}

async function still(place, { charts, datasets }) {
  const spec = charts[place.dataset.chart];
  const view = await embed(place.appendChild(document.createElement("div")), spec, place.clientWidth, place.clientHeight);
  return (rows) => {
    for (const name of datasetNames(spec)) view.data(name, structuredClone(rows[name] ?? datasets[name] ?? []));
    return view.runAsync();
  };
}
