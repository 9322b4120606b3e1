// Where the student left off. Without storage it lasts as long as the page.

import { stored } from "../storage.js";

const KEY = "mergelab-lessons-place";

let last;

export function keepPlace(place) {
  last = place;
  stored((storage) => storage.setItem(KEY, JSON.stringify(place)));
}

/** Nothing, unless it is in a course of so many lessons. */
export function keptPlace(lessons) {
  const { lesson, screen } = last ?? stored((storage) => JSON.parse(storage.getItem(KEY))) ?? {};
  return Number.isInteger(lesson) && lesson >= 1 && lesson <= lessons ? { lesson, screen } : undefined;
}
