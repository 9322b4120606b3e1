// Fills a layout's slots with a frame's elements, keeping those that have not changed.

import { keepingFocus } from "./focus.js";
import { glide } from "./motion.js";

const sources = new WeakMap();
const parser = document.createElement("template");

/** Elements parsed ahead of time, by their HTML. */
let ready = new Map();

export function fillSlots(root, slots, moving) {
  const places = [...root.querySelectorAll("[data-slot]")].filter((place) => place.dataset.slot in slots);
  const gliding = moving ? places.filter((place) => "glide" in place.dataset) : [];
  const before = gliding.map(positions);
  keepingFocus(root, () => places.forEach((place) => fill(place, slots[place.dataset.slot])));
  // Just before painting, when the charts have changed too, so that the page is laid out once.
  if (gliding.length) requestAnimationFrame(() => glideFrom(gliding, before));
}

/** Parses what the next frame has and the current one lacks, while the user is still reading. */
export function prepare(current, next) {
  const parts = (frame) => Object.values(frame?.slots ?? {}).flat();
  const shown = new Set(parts(current));
  const coming = parts(next).filter((part) => !shown.has(part));
  ready = new Map(coming.map((part) => [part, parse(part)]));
}

function glideFrom(places, before) {
  for (const place of places) for (const row of place.children) row.getAnimations().forEach((each) => each.cancel());
  places.map(positions).forEach((rows, index) => {
    rows.forEach(({ row, top }, key) => slide(row, before[index].get(key)?.top - top));
  });
}

function fill(place, parts) {
  const wanted = new Set(parts);
  const kept = new Map();
  for (const child of [...place.children]) {
    const source = sources.get(child);
    if (!wanted.has(source)) child.remove();
    else if (kept.has(source)) kept.get(source).push(child);
    else kept.set(source, [child]);
  }
  let next = place.firstElementChild;
  for (const part of parts) {
    const element = kept.get(part)?.shift() ?? ready.get(part) ?? parse(part);
    ready.delete(part);
    if (element === next) next = next.nextElementSibling;
    else place.insertBefore(element, next);
  }
  for (const spare of [...kept.values()].flat()) spare.remove();
}

function parse(part) {
  parser.innerHTML = part;
  const element = document.adoptNode(parser.content.firstElementChild);
  sources.set(element, part);
  return element;
}

function positions(place) {
  const origin = place.getBoundingClientRect().top;
  const rows = [...place.children].filter((row) => row.dataset.key);
  return new Map(rows.map((row) => [row.dataset.key, { row, top: row.getBoundingClientRect().top - origin }]));
}

function slide(row, distance) {
  if (!(Math.abs(distance) > 1)) return; // a new row has no distance at all
  glide(row, `translateY(${distance}px)`);
}
