// Lets a chart's bars, labels and lines glide. Vega draws them once, in their new places.

import { glide } from "./motion.js";

/** Where each mark of a row with a `key` is now. Vega keeps a mark's values on its element. */
export function placesOfMarks(chart) {
  const marks = [...chart.querySelectorAll(".role-mark > *")].filter((mark) => mark.__data__?.datum?.key !== undefined);
  return new Map(marks.map((mark) => [mark, placeOf(mark.__data__)]));
}

export function glideMarks(before) {
  for (const [mark, old] of before) {
    const now = mark.isConnected && placeOf(mark.__data__);
    if (!now || String(old) === String(now)) continue;
    const own = mark.getAttribute("transform")?.replace(/[,)]/g, "px$&") ?? "";
    glide(mark, moved(now, old) + own, moved(now, now) + own);
  }
}

const placeOf = ({ x, y, x2 = x, y2 = y, mark }) => [x, y, x2 - x, mark.marktype === "rule" ? y2 - y : 0];

/** The transform that takes a mark from one place to another. A bar is stretched, and a line is tilted. */
function moved([x, y, width, rise], [toX, toY, toWidth, toRise]) {
  const [stretch, tilt] = width ? [toWidth / width, Math.atan((toRise - rise) / width)] : [1, 0];
  return `translate(${toX}px, ${toY}px) skewY(${tilt}rad) scaleX(${stretch}) translate(${-x}px, ${-y}px) `;
}
