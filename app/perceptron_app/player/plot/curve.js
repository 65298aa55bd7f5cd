// Turns one series of values against k into traces, with no more detail than the pixels can show.

import { extent, range } from "../lists.js";
import { area, marker, stroke } from "./styles.js";

/** @typedef {{ values: Float64Array | Int32Array, colour: string, dash?: string, width?: number }} Series */

const BUCKET_PIXELS = 3;

/** @param {Series["values"]} values */
const onlyRisesOrFalls = (values) =>
  [1, -1].some((sign) => values.every((value, i) => !i || sign * (value - values[i - 1]) >= 0));

/**
 * @param {Series} series @param {number} first @param {number} last the places of the values to draw
 * @param {number} perPixel how many values fall in one pixel
 * @param {(place: number) => number} stepAt the k of each place
 * @returns {Trace[]}
 */
export function curve({ values, colour, dash, width = 2.2 }, first, last, perPixel, stepAt) {
  /** A value that is not a number leaves a gap. @param {number[]} places */
  const through = (places) => ({
    x: places.map((i) => (Number.isFinite(values[i]) ? stepAt(i) : null)),
    y: places.map((i) => values[i]),
  });
  const count = Math.max(last - first + 1, 0);
  if (perPixel < 0.6) {
    const places = range(count, first);
    const thickness = perPixel > 0.2 ? Math.min(width, 1.3) : width;
    const line = { ...through(places), ...stroke(colour, thickness, dash) };
    const dotted = perPixel < 0.1 && !dash && width > 2;
    if (!dotted) return [line];
    const known = places.filter((i) => Number.isFinite(values[i]));
    return [line, { ...through(known), ...marker("circle", colour, 6) }];
  }

  const size = Math.ceil(BUCKET_PIXELS * perPixel);
  const starts = range(Math.ceil(count / size)).map((bucket) => first + bucket * size);
  if (onlyRisesOrFalls(values.subarray(first, last + 1)))
    return [{ ...through([...starts, last]), ...stroke(colour, width, dash) }];

  // A series that swings within a few pixels is drawn as the band that it fills.
  const buckets = starts
    .map((start) => {
      const [low, high] = extent(values.subarray(start, Math.min(start + size, last + 1)));
      return { k: stepAt(Math.min(start + size / 2, last)), low, high };
    })
    .filter(({ low }) => Number.isFinite(low));
  const back = buckets.toReversed();
  const x = [...buckets, ...back].map(({ k }) => k);
  const y = [...buckets.map(({ low }) => low), ...back.map(({ high }) => high)];
  return [{ x, y, ...area(colour, 0.25), ...stroke(colour, width / 2) }];
}
