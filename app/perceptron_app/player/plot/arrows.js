// Named arrows on flat axes, with each name kept clear of its arrow.

import { theme } from "../theme.js";
import { between, coordinates } from "./shapes.js";
import { pointer, words } from "./styles.js";

/** @typedef {{ from: number[], to: number[], name: string, colour: string, maths?: boolean }} Arrow */

const APART_PIXELS = 12;

/** A spot so many pixels to the left of another, as seen along a direction.
 * @param {number[]} spot @param {number[]} left a unit vector, in pixels @param {number} pixels @param {number[]} pixel */
const aside = (spot, left, pixels, pixel) =>
  left.map((share, j) => spot[j] + share * pixels * theme.zoom * pixel[j]);

/** @param {Arrow} arrow @param {number[]} pixel */
const inPixels = ({ from, to }, pixel) => pixel.map((unit, j) => (to[j] - from[j]) / unit);

/** @param {number[]} direction */
const leftOf = ([x, y]) => [-y / Math.hypot(x, y), x / Math.hypot(x, y)];

/**
 * @param {Arrow} arrow @param {number[]} pixel @param {number[]} left
 * @param {{ shift: number, nameShift: number, nameAt: number }} place shifts are pixels to the left,
 * and the name stands a share of the way along
 */
function traces({ from, to, name, colour, maths }, pixel, left, { shift, nameShift, nameAt }) {
  const outwards = Math.sign(nameShift) * left[0];
  let position = "middle center";
  if (Math.abs(outwards) >= 0.3) position = outwards > 0 ? "middle right" : "middle left";
  const ends = [from, to].map((end) => aside(end, left, shift, pixel));
  const spot = aside(between(from, to, nameAt), left, shift + nameShift, pixel);
  return {
    arrow: { ...coordinates(ends), ...pointer(colour, 3.5) },
    name: { ...coordinates([spot]), ...words([name], { position, colour, size: 17, maths }) },
  };
}

/** One arrow alone. @param {Arrow} arrow @param {number[]} pixel @returns {Trace[]} */
export function namedArrow(arrow, pixel) {
  const direction = inPixels(arrow, pixel);
  if (!Math.hypot(...direction)) return [];
  const place = { shift: 0, nameShift: 14, nameAt: 0.55 };
  return Object.values(traces(arrow, pixel, leftOf(direction), place));
}

/** Two arrows tip to tail, and their sum, with the names outside the triangle.
 * @param {Arrow[]} arrows @param {number[]} pixel @returns {Trace[]} */
export function arrowSum(arrows, pixel) {
  const directions = arrows.map((arrow) => inPixels(arrow, pixel));
  const lengths = directions.map((direction) => Math.hypot(...direction));
  const [first, , total] = directions;
  const turn = first[0] * total[1] - first[1] * total[0];
  // Arrows along one line would hide each other, so they are drawn side by side.
  const inLine = Math.abs(turn) < 1e-9 * Math.max(...lengths) ** 2;
  const sideBySide = [
    { shift: APART_PIXELS, nameShift: 14, nameAt: 0.55 },
    { shift: -APART_PIXELS, nameShift: -14, nameAt: 0.55 },
    { shift: 0, nameShift: -26, nameAt: 0.3 },
  ];
  const drawn = arrows.flatMap((arrow, i) => {
    if (!lengths[i]) return [];
    if (inLine) return traces(arrow, pixel, leftOf(lengths[2] ? total : first), sideBySide[i]);
    const outside = i < 2 ? -Math.sign(turn) : Math.sign(turn);
    const place = { shift: 0, nameShift: 14 * outside, nameAt: 0.55 };
    return traces(arrow, pixel, leftOf(directions[i]), place);
  });
  return [...drawn.map(({ arrow }) => arrow), ...drawn.map(({ name }) => name)];
}
