// Lessons in the app: Python sends one lesson at a time, and the browser owns the screen.

import { keepPlace, keptPlace } from "../lessons/bookmark.js";
import { Lessons, placeIn } from "../lessons/lessons.js";
import { loadedWith, showPlace } from "./address.js";

/** A link counts for the first visit only. Python may name a lesson long after, for it keeps the last one sent. */
let linkIsDue = loadedWith.has("lesson") || loadedWith.has("screen");

export class AppLessons {
  #stop = new AbortController();
  #path = location.pathname;
  #view;
  #data;
  #send;
  #place;

  constructor(root) {
    this.root = root;
    this.#view = new Lessons(root, { go: (place) => this.#go(place, true) });
    addEventListener("popstate", () => this.#wentBack(), { signal: this.#stop.signal });
  }

  update(data, send) {
    [this.#data, this.#send] = [data, send];
    if (data.onSlide) this.#view.show({ ...(data.screens[data.start - 1] ?? data.screens[0]), onSlide: true }, this.#act);
    else this.#go(this.#place ?? this.#opening());
  }

  destroy() {
    this.#stop.abort();
    this.#view.destroy();
  }

  /** A link goes where it says. Without one, the student goes on where they left off. */
  #opening() {
    const { lesson, lessons, screens, start } = this.#data;
    const [linked, kept] = [inAddress(), !linkIsDue && keptPlace(lessons)];
    linkIsDue = false;
    return linked.lesson === lesson && screens[linked.screen - 1] ? linked : kept || { lesson, screen: start };
  }

  #wentBack() {
    const { lesson, screen } = inAddress();
    if (location.pathname === this.#path && lesson >= 1 && lesson <= this.#data.lessons) this.#go({ lesson, screen });
  }

  #go(place, isNew = false) {
    const { lesson, screens } = this.#data;
    this.#place = place;
    keepPlace(place);
    showPlace(place, isNew);
    this.root.ariaBusy = String(place.lesson !== lesson);
    if (place.lesson === lesson) this.#view.show(screens[place.screen - 1] ?? screens[0], this.#act);
    else this.#send({ name: "lesson", value: place.lesson });
  }

  #act = (action) => this.#send(action);
}

const inAddress = () => placeIn(new URLSearchParams(location.search));
