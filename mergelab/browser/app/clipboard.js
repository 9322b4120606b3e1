// Copies the link and says so. Over plain HTTP, as on a classroom server, there is no Clipboard API.

const NOTE_MS = 2500;

let timer;

export async function copyText(text, button, { copied, by_hand: byHand, warning }) {
  document.querySelector(".copy-note")?.remove();
  const note = Object.assign(document.createElement("div"), { className: "copy-note", role: "status" });
  const field = Object.assign(document.createElement("input"), { className: "field", readOnly: true, value: text });
  field.ariaLabel = button.textContent;
  note.append(field);
  button.after(note);

  const done = await copy(field);
  note.prepend(Object.assign(document.createElement("b"), { textContent: done ? copied : byHand }));
  note.insertAdjacentHTML("beforeend", warning);
  if (done) button.focus();

  clearTimeout(timer);
  if (done && !warning) timer = setTimeout(() => note.remove(), NOTE_MS);
}

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select();
    return document.execCommand("copy");
  }
}

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, (event) => {
    const away = type === "keydown" ? event.key === "Escape" : !event.target.closest?.(".copy-note");
    if (away) document.querySelector(".copy-note")?.remove();
  });
}
