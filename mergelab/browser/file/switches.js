// The header's switches in a page of our own: Present, and light or dark.

import { presenting, setPresenting } from "../present.js";
import { stored } from "../storage.js";

const KEY = "mergelab-scheme";
const { style } = document.documentElement;

/** The parameters after `#`, and then those after `?`. */
export const parameters = () => new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`);

/** What keeps an address presenting, or keeps `?present=true` from doing so. */
export const presentingPart = () => (presenting() ? "&present=true" : location.search ? "&present=false" : "");

document.addEventListener("click", ({ target }) => {
  if (target.closest(".to-present, .leave")) setPresenting(!presenting());
  if (target.closest("[data-theme-switch]")) {
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
    stored((storage) => storage.setItem(KEY, style.colorScheme));
  }
});

// A site's pages share the choice. A page without the switch, as in a notebook, could not undo it.
if (document.querySelector("[data-theme-switch]")) style.colorScheme = stored((storage) => storage.getItem(KEY)) ?? "";
