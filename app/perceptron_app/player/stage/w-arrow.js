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

/** The two ends of the visible line, or none. They keep their order as the line turns, so the
 * arrow does not jump from side to side. @param {Numbers} weights @param {Axes} axes */
function endsOf(weights, axes) {
  const [w1, w2] = directionOf(weights);
  const ends = splitBox(weights, axes.box).line;
  return ends.sort((a, b) => (a[0] - b[0]) * w2 - (a[1] - b[1]) * w1);
}

/** w on the plot. With one feature it points along the number line. @param {Numbers} weights */
function directionOf(weights) {
  const hasTwoFeatures = weights.length === 3;
  return [weights[0], hasTwoFeatures ? weights[1] : 0];
}

/** The spot that is so many pixels from the tail, in the direction of w.
 * @param {number[]} tail @param {Numbers} weights @param {Axes} axes @param {number} pixels */
function along([x, y], weights, axes, pixels) {
  const [w1, w2] = directionOf(weights);
  const scale = (pixels * theme.zoom * axes.pixel[0]) / Math.hypot(w1, w2);
  return [x + w1 * scale, y + w2 * scale];
}

/** The first share at which the arrow covers no point.
 * @param {Model} model @param {number} step @param {Axes} axes */
function clearShare(model, step, axes) {
  if (model.width !== 2 || model.size > MOST_AVOIDED) return SHARES[0];
  const weights = model.weights(step);
  const [from, to] = endsOf(weights, axes);
  if (!from) return SHARES[0];
  const room = 1.3 * LENGTH * theme.zoom * axes.pixel[0];
  const points = range(model.size).map((index) => model.point(index));

  /** @param {number} share */
  function isClear(share) {
    const [x, y] = along(between(from, to, share), weights, axes, 0.7 * LENGTH);
    return points.every((point) => Math.hypot(point[0] - x, point[1] - y) > room);
  }
  return SHARES.find(isClear) ?? SHARES[0];
}

/** @param {Model} model @param {number} step
 * @param {Numbers} weights of a visible line, which may be gliding towards the step's
 * @param {Axes} axes @returns {Trace[]} */
export function wArrow(model, step, weights, axes) {
  const [from, to] = endsOf(weights, axes);
  const [x, y] = between(from, to, clearShare(model, step, axes));
  // With one feature the points lie on one line, and the arrow goes above them.
  const tail = [x, model.width === 1 ? y + 70 * axes.pixel[0] : y];
  const tip = along(tail, weights, axes, LENGTH);
  const name = along(tail, weights, axes, LENGTH + 14);
  return [
    { ...coordinates([tail, tip]), ...pointer(theme.text, 2) },
    { ...coordinates([name]), ...words(["w"], { maths: true }) },
  ];
}
