// Keeps a keyboard user's place while elements are replaced.

/**
 * Replacing a focused element would send a keyboard user back to the top of the page, so its twin takes the focus.
 * If there is none yet, this returns a selector for it.
 */
export function keepingFocus(root, change) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  change();
  if (!focused || focused === document.activeElement) return null;
  const names = focused.dataset.key ? ["key", "action"] : ["action", "value", "input", "jump", "control"];
  const attributes = names.filter((name) => name in focused.dataset);
  const selector = attributes.map((name) => `[data-${name}="${CSS.escape(focused.dataset[name])}"]`).join("");
  const twin = focused.isConnected ? focused : selector && root.querySelector(selector);
  if (twin) twin.focus({ preventScroll: true });
  return twin ? null : selector;
}
