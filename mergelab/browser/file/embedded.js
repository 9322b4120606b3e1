// A scene that travels inside its page.

/** The text of a gzipped block of the page. */
export async function unzipped(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), (char) => char.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** Runs the page's own copy of Vega. An inline module says nothing when it has run, so it is made to. */
export async function loadVega() {
  const { vega: src } = document.body.dataset;
  // A site's pages share one copy.
  if (src) return new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src, onload })));
  const source = `${await unzipped("vega")}\n;dispatchEvent(new Event("vega"));`;
  const loaded = new Promise((resolve) => addEventListener("vega", resolve, { once: true }));
  document.head.append(Object.assign(document.createElement("script"), { type: "module", textContent: source }));
  await loaded;
}

export class EmbeddedFrames {
  constructor({ frames, peeks, parts }) {
    Object.assign(this, { frames, peeks, parts });
  }

  at(step) {
    const frame = this.frames[step];
    return frame && { slots: this.#filled(frame.slots), data: frame.data };
  }

  want() {}

  peek(step, key) {
    return this.#filled(this.peeks[step][key] ?? {});
  }

  #filled(slots) {
    const entries = Object.entries(slots).map(([name, numbers]) => [name, numbers.map((number) => this.parts[number])]);
    return Object.fromEntries(entries);
  }
}
