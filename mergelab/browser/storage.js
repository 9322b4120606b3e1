// What the browser keeps between visits.

/** A browser may deny a page its storage, and then this gives null. */
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
