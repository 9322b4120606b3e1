// Gives a lesson the height that is left on the screen, and its text and figure the largest size that fits.

const TEXT_SIZES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65];
/** The figure's type, in pixels to the rem. */
const [LARGEST, LARGEST_ON_PHONE, SMALLEST] = [36, 18, 11];

export function fit(lesson) {
  let above = lesson.getBoundingClientRect().top;
  for (let around = lesson.parentElement; around; around = around.parentElement) above += around.scrollTop;
  lesson.style.setProperty("--top", `${Math.round(above)}px`);

  const [body, box] = [".lesson-body", ".lesson-figure"].map((part) => lesson.querySelector(part));
  if (!box) return;
  for (const size of TEXT_SIZES) {
    body.style.setProperty("--text", size);
    if (!spills(body)) break;
  }
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const stacked = getComputedStyle(body).display !== "grid";
  for (let size = stacked ? LARGEST_ON_PHONE : LARGEST; size >= SMALLEST; size--) {
    box.firstElementChild.style.zoom = size / rem;
    if (!spills(box)) break;
  }
}

const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
