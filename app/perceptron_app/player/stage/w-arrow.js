// The arrow w, which stands on the line.

import { range } from "../lists.js";
import { between, coordinates, splitBox } from "../plot/shapes.js";
import { pointer, words } from "../plot/styles.js";
import { theme } from "../theme.js";

/** @typedef {import("../model.js").Model} Model @typedef {import("../plot/axes.js").Axes} Axes */

const LENGTH = 46; // in pixels
/** How far along the visible line the arrow may stand, best first. */
const SHARES = [0.5, 0.35, 0.65, 0.2, 0.8];
/** Among more points than this there may be no room, and the arrow stays in the middle. */
const MOST_AVOIDED = 20;

/** A spot so many pixels along the arrow, if it stands at this share of the visible line.
 * @param {Numbers} weights @param {Axes} axes @param {number} share @param {number} pixels */
function along([w1, w2, ...rest], axes, share, pixels) {
  const oneFeature = !rest.length;
  const w = [w1, oneFeature ? 0 : w2];
  const [unit] = axes.pixel;
  const ends = splitBox([w1, w2, ...rest], axes.box).line;
  // The ends keep their order as the line turns, so the arrow does not jump from side to side.
  ends.sort((a, b) => (a[0] - b[0]) * w[1] - (a[1] - b[1]) * w[0]);
  const [x, y] = between(ends[0], ends[1], share);
  const height = oneFeature ? y + 70 * unit : y; // clear of the points, which lie on one line
  const scale = (pixels * theme.zoom * unit) / Math.hypot(...w);
  return [x + w[0] * scale, height + w[1] * scale];
}

/** The first share at which the arrow covers no point. @param {Model} model @param {number} step @param {Axes} axes */
function clearShare(model, step, axes) {
  const weights = model.weights(step);
  const isVisible = splitBox(weights, axes.box).line.length > 0;
  if (model.width !== 2 || model.size > MOST_AVOIDED || !isVisible) return SHARES[0];
  const room = 1.3 * LENGTH * theme.zoom * axes.pixel[0];
  const points = range(model.size).map((index) => model.point(index));

  /** @param {number} share */
  function isClear(share) {
    const [x, y] = along(weights, axes, share, 0.7 * LENGTH);
    return points.every((point) => Math.hypot(point[0] - x, point[1] - y) > room);
  }
  return SHARES.find(isClear) ?? SHARES[0];
}

/** @param {Model} model @param {number} step
 * @param {Numbers} weights of a visible line, which may be gliding towards the step's
 * @param {Axes} axes @returns {Trace[]} */
export function wArrow(model, step, weights, axes) {
  const share = clearShare(model, step, axes);
  const [tail, tip, name] = [0, LENGTH, LENGTH + 14].map((pixels) =>
    along(weights, axes, share, pixels),
  );
  return [
    { ...coordinates([tail, tip]), ...pointer(theme.text, 2) },
    { ...coordinates([name]), ...words(["w"], { maths: true }) },
  ];
}
