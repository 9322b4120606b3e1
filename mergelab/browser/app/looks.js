// What the state says of the whole page: its language, the size of its type, and whether it is presented.

import { setPresenting } from "../present.js";

export const isEmbedded = () => new URLSearchParams(location.search).get("embed")?.toLowerCase() === "true";

export function applyLooks({ language, large, present }) {
  const page = document.documentElement;
  page.lang = language;
  page.classList.toggle("large-type", large);
  page.classList.toggle("embedded", isEmbedded());
  setPresenting(present);
}
