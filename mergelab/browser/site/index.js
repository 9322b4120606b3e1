// The site's contents. Only the browser knows where the site is, so it writes the wheel's address into the notebook.

import {} from "../file/switches.js";

document.querySelector("[data-wheel]")?.addEventListener("click", async (event) => {
  if (location.protocol === "file:") return;
  event.preventDefault();
  const { href, dataset } = event.currentTarget;
  const notebook = (await (await fetch(href)).text()).replace('ADDRESS = \\"\\"', () => `ADDRESS = \\"${new URL(dataset.wheel, location).href}\\"`);
  const link = Object.assign(document.createElement("a"), { download: href.split("/").at(-1) });
  link.href = URL.createObjectURL(new Blob([notebook], { type: "application/x-ipynb+json" }));
  link.click();
});
