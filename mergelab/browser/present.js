// Presenting is the class `present` on the page. The host sets it.

export const presenting = () => document.documentElement.classList.contains("present");

export function onPresenting(changed, signal) {
  document.addEventListener("presenting", changed, { signal });
}

export function setPresenting(on) {
  if (on === presenting()) return;
  document.documentElement.classList.toggle("present", on);
  document.dispatchEvent(new Event("presenting"));
}

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && presenting()) document.querySelector(".leave")?.click();
});
