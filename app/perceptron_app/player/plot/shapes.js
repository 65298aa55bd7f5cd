// Lines, half-planes and planes cut to the view.

import { extent, range, rowsOf } from "../lists.js";
import { score } from "../scores/linear.js";
import { faded } from "../theme.js";
import { area, stroke, words } from "./styles.js";

/** Trace coordinates; null breaks a line. @param {(Numbers | null)[]} spots @param {number} [axes] @returns {Trace} */
export const coordinates = (spots, axes = 2) =>
  Object.fromEntries(
    range(axes).map((j) => ["xyz"[j], spots.map((spot) => spot && (spot[j] ?? 0))]),
  );

/** The point of the hyperplane nearest to x. @param {Numbers} weights @param {Numbers} x */
export function foot(weights, x) {
  const w = [...weights].slice(0, -1);
  const along = score(weights, x) / Math.hypot(...w) ** 2;
  return [...x].map((value, j) => value - along * (w[j] ?? 0));
}

/** A share of the way from one spot to another. @param {number[]} from @param {number[]} to @param {number} share */
export const between = (from, to, share) => from.map((value, j) => value + share * (to[j] - value));

/** @param {Box} box */
export const cornersOf = ({ x0, x1, y0, y1 }) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];

/** @param {Box} box @param {Numbers} spot */
export const contains = ({ x0, x1, y0, y1 }, spot) =>
  spot[0] >= x0 && spot[0] <= x1 && spot[1] >= y0 && spot[1] <= y1;

/** Where an edge crosses the hyperplane, if it does. @param {Numbers} weights @param {number[]} from @param {number[]} to */
function crossing(weights, from, to) {
  const start = score(weights, from);
  const end = score(weights, to);
  if (start >= 0 === end >= 0) return [];
  return [between(from, to, start / (start - end))];
}

/** The box's two sides of a line, and the piece of the line between them. sign(0) is +1.
 * @param {Numbers} weights @param {Box} box */
export function splitBox(weights, box) {
  const corners = cornersOf(box);
  /** @type {Record<"positive" | "negative" | "line", number[][]>} */
  const parts = { positive: [], negative: [], line: [] };
  for (const [i, corner] of corners.entries()) {
    parts[score(weights, corner) >= 0 ? "positive" : "negative"].push(corner);
    const cut = crossing(weights, corner, corners[(i + 1) % 4]);
    for (const part of Object.values(parts)) part.push(...cut);
  }
  return parts;
}

/** The corners, in order, of a plane's piece inside a cuboid. @param {Numbers} weights @param {number[][]} ranges */
export function planeIn(weights, ranges) {
  // A corner is three bits, one for each axis. An edge joins two that differ in one bit.
  const corner = (/** @type {number} */ bits) => ranges.map((ends, j) => ends[(bits >> j) & 1]);
  const cuts = range(8).flatMap((bits) =>
    [1, 2, 4].flatMap((bit) =>
      bits & bit ? [] : crossing(weights, corner(bits), corner(bits | bit)),
    ),
  );
  // The cuts are put in order as seen along the axis that the plane faces most.
  const sizes = range(3).map((j) => Math.abs(weights[j]));
  const [u, v] = range(3).filter((j) => j !== sizes.indexOf(Math.max(...sizes)));
  const middle = centre(cuts);
  const angle = (/** @type {number[]} */ spot) =>
    Math.atan2(spot[v] - middle[v], spot[u] - middle[u]);
  return cuts.sort((a, b) => angle(a) - angle(b));
}

/** @param {number[][]} spots */
export const centre = (spots) =>
  (spots[0] ?? []).map((_, j) => spots.reduce((total, spot) => total + spot[j], 0) / spots.length);

/** @param {number[][]} corners */
export const closed = (corners) => [...corners, ...corners.slice(0, 1)];

/** A convex shape from its corners. One with no inside shows as a thick line or a dot.
 * In three dimensions, Space draws its outline as seen from the camera.
 * @param {Numbers} corners @param {number} width @param {string} colour @returns {Trace} */
export function convex(corners, width, colour) {
  const spots = rowsOf(corners, width);
  const outline = coordinates(closed(spots), Math.max(width, 2));
  if (spots.length < 3) return { ...outline, ...stroke(faded(colour, 0.5), 7) };
  return { ...outline, ...area(colour, 0.2), ...stroke(colour, 2), solid: width > 2 };
}

/** The corners, in order, that a string round these flat spots would touch. @param {number[][]} spots */
export function silhouette(spots) {
  const sorted = [...spots].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, [...sorted].reverse()].flatMap((side) => {
    /** @type {number[][]} */
    const kept = [];
    for (const [x, y] of side) {
      while (kept.length > 1) {
        const [[x0, y0], [x1, y1]] = kept.slice(-2);
        if ((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)) break;
        kept.pop();
      }
      kept.push([x, y]);
    }
    return kept.slice(0, -1);
  });
}

/** A circle about the origin, or a share of one. @param {number} radius @param {number} [share] */
export const circle = (radius, share = 1) =>
  range(121)
    .map((i) => (2 * Math.PI * share * i) / 120)
    .map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);

/** The part of a convex polygon on the positive side of a line. @param {Numbers} weights @param {number[][]} corners */
export const clipped = (weights, corners) =>
  corners.flatMap((corner, i) => [
    ...(score(weights, corner) >= 0 ? [corner] : []),
    ...crossing(weights, corner, corners[(i + 1) % corners.length]),
  ]);

/** The smallest box round some spots, with a share of its size as air. @param {Numbers[]} spots @param {number} air @returns {Box} */
export function boxRound(spots, air) {
  const [x0, x1] = extent(spots.map((spot) => spot[0]));
  const [y0, y1] = extent(spots.map((spot) => spot[1]));
  const dx = air * (x1 - x0);
  const dy = air * (y1 - y0);
  return { x0: x0 - dx, x1: x1 + dx, y0: y0 - dy, y1: y1 + dy };
}

/** A length, as a bar with its name beside it.
 * @param {number[]} from @param {number[]} to @param {string} colour
 * @param {string} name @param {import("./styles.js").Lettering} lettering @returns {Trace[]} */
export const measure = (from, to, colour, name, lettering) => [
  { ...coordinates([from, to]), ...stroke(colour, 3) },
  {
    ...coordinates([centre([from, to])]),
    ...words([`\u2002${name}\u2002`], { colour, size: 17, ...lettering }),
  },
];
