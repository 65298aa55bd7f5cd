// Round numbers for an axis.

import { range } from "../lists.js";
import { exact } from "../text.js";

/** The least of 1, 2, 5, 10, 20, … (and their tenths) that is at least this. @param {number} value */
export function roundUp(value) {
  const power = Math.floor(Math.log10(value));
  const candidates = [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`));
  return candidates.find((candidate) => candidate >= value * (1 - 1e-12)) ?? 1;
}

/** @param {number} low @param {number} high @param {number} most how many @param {number} [finest] the least gap */
export function ticks(low, high, most, finest = 0) {
  if (!(high > low)) return [];
  const gap = Math.max(roundUp((high - low) / Math.max(most, 2)), finest);
  const first = Math.ceil(low / gap);
  const last = Math.floor(high / gap);
  return range(last - first + 1, first).map((i) => Number((i * gap).toPrecision(14)));
}

/** @param {number} value */
export function tickText(value) {
  const size = Math.abs(value);
  if (!size || (size >= 1e-5 && size < 1e6)) return exact(value);
  return value.toExponential().replace("+", "").replaceAll("-", "−");
}
