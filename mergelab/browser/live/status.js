// Says that Python is starting, is busy or has failed. A page that waits for work has a bar of its own.

export class Status {
  #root = document.getElementById("status");
  #words;
  #shares = { loading: 0, busy: 0 };
  #shown = [];

  constructor(words, { stop, restart }) {
    this.#words = words;
    this.#root.querySelector("button").onclick = () => (this.#shown[0] === "failed" ? restart() : stop());
  }

  loaded(share) {
    this.#shares.loading = share;
  }

  progress(share) {
    this.#shares.busy = share;
    for (const waiting of document.querySelectorAll(".waiting")) {
      const said = waiting.querySelector("[data-words]");
      said.textContent = withPercent(said.dataset.words, share);
      waiting.querySelector("progress").value = share;
    }
  }

  /** `kept` says that something the user did is still to follow. */
  show(state, kept = false) {
    this.#shown = [state, kept];
    if (state === "idle") this.#shares = { loading: 0, busy: 0 };
    const words = this.#words[document.documentElement.lang] ?? Object.values(this.#words)[0];
    const [text, bar, button] = this.#root.children;
    const said = withPercent(words[state] ?? "", this.#shares.loading) + (state === "loading" && kept ? ` ${words.kept}` : "");
    if (text.textContent !== said) text.textContent = said;
    bar.hidden = !this.#shares[state];
    bar.value = this.#shares[state] ?? 0;
    button.textContent = { busy: words.stop, failed: words.restart }[state] ?? "";
    button.hidden = !button.textContent;
    this.#root.dataset.state = state;
    this.#root.toggleAttribute("data-kept", state === "loading" && kept);
  }
}

const withPercent = (words, share) => words.replace("{percent}", Math.floor(100 * share));
