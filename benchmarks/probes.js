// Timers that run inside the page. Each gives milliseconds.

const painted = () => new Promise((resolve) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = resolve;
  channel.port2.postMessage(null);
}));

const mutated = (element, what) => new Promise((resolve) => {
  const observer = new MutationObserver(() => (observer.disconnect(), resolve()));
  observer.observe(element, { subtree: true, ...what });
});

const stepChanged = () => mutated(document.body, { attributeFilter: ["data-step"] });
const barsChanged = () => mutated(document.querySelector("[data-chart] svg"), { childList: true, attributes: true });

window.probes = {
  /** From the next key press until the frame that holds the new step is laid out, and until it is painted. */
  armKey(withChart) {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    this.result = Promise.all([stepChanged(), withChart && barsChanged()]).then(async () => {
      let framed;
      requestAnimationFrame(() => {
        document.body.getBoundingClientRect();
        framed = performance.now() - pressed;
      });
      await painted();
      return [framed, performance.now() - pressed];
    });
  },

  async jump(step) {
    const scrubber = document.querySelector(".scrubber input");
    const [started, drawn] = [performance.now(), stepChanged()];
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
    await drawn.then(painted);
    return performance.now() - started;
  },

  async rerun() {
    const [started, before] = [performance.now(), document.querySelector("#presses").dataset.presses];
    document.querySelector(".stButton button").click();
    while (document.querySelector("#presses")?.dataset.presses === before) await painted();
    return performance.now() - started;
  },

  async framesPerSecond(duration) {
    const started = performance.now();
    let frames = 0;
    for (; performance.now() - started < duration; frames++) await new Promise(requestAnimationFrame);
    return (1000 * frames) / (performance.now() - started);
  },
};
