// Turns what the user does with the native controls of `live/widgets.py` into actions.

import { keep } from "../app/keeping.js";

const TYPING_PAUSE_MS = 250;

/** The text boxes that hold something which has not been sent. */
const unsent = new WeakSet();
let pause;

export function listen(host) {
  const report = (box) => {
    if (isText(box) && !unsent.delete(box)) return;
    keep({ typed: null });
    host.send({ name: box.dataset.send, value: valueOf(box) });
  };
  const close = (opened) => {
    if (isText(document.activeElement)) report(document.activeElement);
    host.send({ name: "close", value: opened.dataset.opened });
  };

  document.addEventListener("input", ({ target }) => {
    if (target.closest(".word-table")) return addSpareRow(target.closest("tbody"));
    if (!target.dataset.send) return;
    if (target.type === "range") target.nextElementSibling.textContent = optionAt(target)?.[1] ?? target.valueAsNumber.toLocaleString("en");
    if (!isText(target)) return;
    unsent.add(target);
    if (!target.form) keep({ typed: { name: target.dataset.send, value: valueOf(target), page: host.page() } });
    clearTimeout(pause);
    if ("live" in target.dataset) pause = setTimeout(() => report(target), TYPING_PAUSE_MS);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.type === "file") upload(target, host.send);
    else if (target.dataset.send && !target.form) report(target);
  });

  document.addEventListener("submit", (event) => {
    const box = event.target.querySelector("[data-send]");
    if (!box) return;
    event.preventDefault();
    unsent.add(box);
    report(box);
  });

  document.addEventListener("click", (event) => {
    const { target } = event;
    const menu = document.querySelector(".popover");
    const isOutside = target.tagName === "DIALOG" || (menu && target.isConnected && !target.closest("#status") && !menu.parentElement.contains(target));
    if (isOutside || target.closest("[data-close]")) close(target.closest("dialog") ?? menu);
    const button = target.closest("button, a[data-page]");
    const { send, page, download, rows, tab } = button?.dataset ?? {};
    if (send) report(button);
    if (rows) host.send({ name: rows, value: rowsOf(button.closest(".word-table")) });
    if (tab) chooseTab(button.closest(".tabs"), Number(tab));
    if (download) host.download(download).then((error) => error && say(button, error));
    if (button && "stop" in button.dataset) host.stop();
    if (button && "retry" in button.dataset) host.send({ name: "retry", value: "" });
    if (page && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      host.go(page);
    }
  });

  document.addEventListener("keydown", (event) => {
    const opened = document.querySelector("[data-opened]");
    if (event.key === "Escape" && opened) {
      event.preventDefault(); // a dialog closes once Python has closed it
      close(opened);
      opened.closest(".menu-box")?.querySelector("button").focus();
    }
    const move = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
    const next = event.target.role === "tab" && event.target[move];
    if (next) [next.click(), next.focus()];
  });
}

/** Once Python has taken every action, each control shows the state's value, also after one was refused. */
export function showValues() {
  for (const box of document.querySelectorAll(":is(input, select, textarea)[data-send]:not([type=file])")) {
    if (box.options) for (const option of box.options) option.selected = option.defaultSelected;
    else if (box.type === "radio" || box.type === "checkbox") box.checked = box.defaultChecked;
    else if (!unsent.has(box) && box.value !== box.defaultValue) box.value = box.defaultValue;
  }
  for (const tabs of document.querySelectorAll(".tabs")) chooseTab(tabs, Number(tabs.dataset.chosen ?? 0));
}

const isText = (box) => box.dataset.send && ["text", "textarea", "number"].includes(box.type);

const optionAt = (slider) => slider.dataset.options && JSON.parse(slider.dataset.options)[slider.value];

const numberIn = (box) => (box.value === "" ? null : box.valueAsNumber);

function valueOf(box) {
  if (box.type === "text" || box.type === "textarea") return box.value;
  if (box.type === "number" || box.type === "range") return optionAt(box)?.[0] ?? numberIn(box);
  if (box.role === "switch") return box.checked;
  if (box.type !== "checkbox") return JSON.parse(box.value);
  return [...box.closest(".option-set").querySelectorAll(":checked")].map((each) => JSON.parse(each.value));
}

async function upload(box, send) {
  const files = [...box.files];
  const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > Number(box.dataset.most);
  const contents = tooLarge ? [] : await Promise.all(files.map((file) => file.arrayBuffer()));
  box.value = "";
  say(box.closest("label"), tooLarge ? new Option(box.dataset.tooLarge).innerHTML : "");
  if (contents.length) send({ name: box.dataset.send, value: { files: files.map((file) => file.name), several: box.multiple } }, contents);
}

/** A refusal, below the control that it is about. */
function say(control, html) {
  control.parentElement.querySelector(".notice")?.remove();
  if (html) control.insertAdjacentHTML("afterend", `<div class="notice error" role="alert">${html}</div>`);
}

function chooseTab(tabs, chosen) {
  tabs.dataset.chosen = chosen;
  tabs.querySelectorAll(":scope > * > [role=tablist] > *").forEach((tab, at) => (tab.ariaSelected = String(at === chosen)));
  tabs.querySelectorAll(":scope > [role=tabpanel]").forEach((pane, at) => (pane.hidden = at !== chosen));
}

function rowsOf(table) {
  return [...table.querySelectorAll("tbody tr")].map((row) => {
    const [word, count] = row.querySelectorAll("input");
    return [word.value || null, numberIn(count)];
  });
}

function addSpareRow(rows) {
  const last = rows.lastElementChild;
  if (![...last.querySelectorAll("input")].some((box) => box.value)) return;
  for (const box of rows.appendChild(last.cloneNode(true)).querySelectorAll("input")) box.value = "";
}
