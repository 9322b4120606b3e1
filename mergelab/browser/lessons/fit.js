// Gives a lesson the height that is left on the screen, and its text and figure the largest size that fits.

/** The text's least and full size, in twentieths. */
const TEXT_STEPS = [13, 20];
/** The figure's type, in pixels to the rem. */
const [LARGEST, LARGEST_ON_PHONE, SMALLEST] = [36, 18, 11];

export function fit(lesson) {
  let above = lesson.getBoundingClientRect().top;
  for (let around = lesson.parentElement; around; around = around.parentElement) above += around.scrollTop;
  lesson.style.setProperty("--top", `${Math.round(above)}px`);

  const [body, box] = [".lesson-body", ".lesson-figure"].map((part) => lesson.querySelector(part));
  if (!box) return;
  largestIn(body, ...TEXT_STEPS, (steps) => body.style.setProperty("--text", steps / TEXT_STEPS[1]));
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const most = getComputedStyle(body).display === "grid" ? LARGEST : LARGEST_ON_PHONE;
  largestIn(box, SMALLEST, most, (size) => (box.firstElementChild.style.zoom = size / rem));
}

/** Sets the largest whole size at which nothing spills out of the box, or else the least. */
function largestIn(box, least, most, set) {
  while (least < most) {
    const size = Math.ceil((least + most) / 2);
    set(size);
    const spills = box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    [least, most] = spills ? [least, size - 1] : [size, most];
  }
  set(least);
}
