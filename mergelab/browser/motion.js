// One timing for everything that glides, so that a chart's bars stay level with their rows.

const GLIDE = { duration: 320, easing: "cubic-bezier(0.333, 1, 0.667, 1)" };

export const motionAllowed = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** An element that is already in its new place comes from its old one. That needs no layout on the way. */
export const glide = (element, from, to = "none") => element.animate({ transform: [from, to] }, GLIDE);
