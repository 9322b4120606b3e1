// Lessons in the app: Python sends one lesson at a time, and the browser owns the screen.

import { Lessons, placeIn } from "../lessons/lessons.js";
import { showPlace } from "./address.js";
import { mountable } from "./mount.js";

/** Where the student last was, for when they come back from another page. */
let last = {};

class AppLessons {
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
    const known = [inAddress(), last].find(({ lesson, screen }) => lesson === data.lesson && data.screens[screen - 1]);
    this.#go(this.#place ?? known ?? { lesson: data.lesson, screen: data.start });
  }

  destroy() {
    this.#stop.abort();
    this.#view.destroy();
  }

  #wentBack() {
    const { lesson, screen } = inAddress();
    if (location.pathname === this.#path && lesson >= 1 && lesson <= this.#data.lessons) this.#go({ lesson, screen });
  }

  #go(place, isNew = false) {
    const { lesson, screens } = this.#data;
    last = this.#place = place;
    showPlace(place, isNew);
    this.root.ariaBusy = String(place.lesson !== lesson);
    if (place.lesson === lesson) this.#view.show(screens[place.screen - 1] ?? screens[0], this.#act);
    else this.#send({ name: "open", value: place.lesson });
  }

  #act = (action) => this.#send(action);
}

const inAddress = () => placeIn(new URLSearchParams(location.search));

export default mountable((root) => new AppLessons(root));
