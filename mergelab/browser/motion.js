// One timing for everything that glides, so that a chart's bars stay level with their rows.

export const GLIDE_MS = 320;
export const EASING = "cubic-bezier(0.333, 1, 0.667, 1)";

/** The same curve as EASING. */
export const ease = (progress) => 1 - (1 - progress) ** 3;

export const motionAllowed = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
