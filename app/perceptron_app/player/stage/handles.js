// Two handles on a line, by which it is dragged.

import { between, splitBox } from "../plot/shapes.js";
import { marker } from "../plot/styles.js";
import { score } from "../scores/linear.js";
import { theme } from "../theme.js";

/** @param {number} value @param {number} places */
const tidy = (value, places) => Number(value.toFixed(Math.max(places, 0)));

/** Two spots on the visible part of a line, in the order that has w on their left.
 * @param {Numbers} weights @param {Box} box */
export function handlesOn(weights, box) {
  const [from, to] = splitBox(weights, box).line;
  if (!from) return [];
  const handles = [between(from, to, 0.14), between(from, to, 0.86)];
  const left = [from[0] - (to[1] - from[1]), from[1] + (to[0] - from[0])];
  return score(weights, left) > 0 ? handles : handles.reverse();
}

/** @param {number[][]} handles @param {Geometry} geometry @returns {Trace} */
export const handleTrace = (handles, geometry) => ({
  ...geometry.spots(handles),
  ...marker("circle", theme.ring, 22, 2),
  over: true,
});

/** The handles and their line, once one of them has been dragged. Null if they are on one spot.
 * @param {number[][]} handles @param {number} held which one @param {Press} press */
export function dragHandle(handles, held, { spot, decimals }) {
  const other = handles[1 - held].map((value) => tidy(value, decimals));
  if (String(other) === String(spot)) return null;
  const moved = held ? [other, spot] : [spot, other];
  const [[x1, y1], [x2, y2]] = moved;
  const line = [y1 - y2, x2 - x1, x1 * y2 - x2 * y1];
  return { handles: moved, line: line.map((value) => tidy(value, 2 * decimals)) };
}
