// A square image as traces, so that it can be painted or saved like any other picture.

import { range } from "../lists.js";
import { classColour } from "../theme.js";
import { closed, coordinates, cornersOf } from "./shapes.js";
import { area, stroke } from "./styles.js";

const SHADES = 16;

/** Where an image goes, in the page's pixels. A cell's side is whole, so that no seams show.
 * @typedef {{ left: number, top: number, cell: number, side: number }} Frame */

/** How much ink each pixel has, from 0 to 1. @param {Numbers} x @param {Pixels} pixels */
export const inkOf = (x, { blank, full }) =>
  [...x].map((value) => (value - blank) / (full - blank || 1));

/** @param {Frame} frame @param {number} index */
export function cellCorners({ left, top, cell, side }, index) {
  const x0 = left + cell * (index % side);
  const y0 = top + cell * Math.floor(index / side);
  return cornersOf({ x0, x1: x0 + cell, y0, y1: y0 + cell });
}

/** One trace for each shade in use.
 * @param {Frame} frame @param {number[]} depths from −1 to 1
 * @param {(sign: number) => string} [colourOf] @returns {Trace[]} */
export function imageTraces(frame, depths, colourOf = classColour) {
  const shades = depths.map((depth) => Math.round(SHADES * Math.max(-1, Math.min(depth, 1))));
  return [...new Set(shades)].filter(Boolean).map((shade) => {
    const cells = range(shades.length).filter((index) => shades[index] === shade);
    const corners = cells.flatMap((index) => [...cellCorners(frame, index), null]);
    return { ...coordinates(corners), ...area(colourOf(shade), Math.abs(shade) / SHADES) };
  });
}

/** @param {Frame} frame @param {string} colour @param {number} width @returns {Trace} */
export function border(frame, colour, width) {
  const whole = cellCorners({ ...frame, cell: frame.cell * frame.side }, 0);
  return { ...coordinates(closed(whole)), ...stroke(colour, width) };
}
