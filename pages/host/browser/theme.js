// The light/dark switch. Streamlit's widgets follow only its own menu, so this works that menu, unseen.

import { stored } from "../storage.js";

const KEY = "mergelab-theme";
const MOST_FRAMES = 120;

const isDark = () => getComputedStyle(document.querySelector(".stApp")).colorScheme === "dark";

/** Menus and dialogs stand outside the app's element, so they take its colours from the body. */
function shareTheme() {
  document.body.style.colorScheme = isDark() ? "dark" : "light";
}
const themeWatcher = new MutationObserver(shareTheme);

async function choose(theme) {
  const focused = document.activeElement;
  (await appeared('[data-testid="stMainMenuButton"]'))?.click();
  (await appeared(`[data-testid="stMainMenuItem-theme-${theme}"]`))?.click();
  document.querySelector('[data-testid="stMainMenuButton"][aria-expanded="true"]')?.click();
  requestAnimationFrame(() => focused?.focus());
}

async function appeared(selector) {
  for (let frame = 0; frame < MOST_FRAMES && !document.querySelector(selector); frame++) {
    await new Promise(requestAnimationFrame);
  }
  return document.querySelector(selector);
}

/** Streamlit remembers the theme for each path. Ours holds for every page. */
export function restoreTheme() {
  themeWatcher.observe(document.querySelector(".stApp"), { attributeFilter: ["class"] });
  shareTheme();
  const kept = stored((storage) => storage.getItem(KEY));
  const fixed = location.search.includes("_theme"); // by `embed_options`
  if (kept && !fixed && (kept === "Dark") !== isDark()) choose(kept);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest?.("[data-theme-switch]")) return;
  const theme = isDark() ? "Light" : "Dark";
  stored((storage) => storage.setItem(KEY, theme));
  choose(theme);
});
