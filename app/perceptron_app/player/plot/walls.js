// The three far walls of a scene in three dimensions, with their grids, values and titles.

import { range } from "../lists.js";
import { faded, theme } from "../theme.js";
import { centre, closed, coordinates } from "./shapes.js";
import { area, stroke, tickWords, words } from "./styles.js";
import { ticks, tickText } from "./ticks.js";

/** @typedef {import("./camera.js").Camera} Camera */

const UPRIGHT = 2;

/** @param {Camera} camera @param {string[]} titles @returns {Trace[]} in pixels */
export function walls(camera, titles) {
  const { ranges, toward } = camera;
  const far = ranges.map(([low, high], j) => (toward[j] < 0 ? high : low));
  const near = ranges.map(([low, high], j) => (toward[j] < 0 ? low : high));
  // Values stand along the floor's two near edges, and up the edge furthest to the left.
  const edges = [far.with(1, near[1]), far.with(0, near[0])];
  const [first, second] = edges.map((corner) => camera.place(corner)[0]);
  edges.push(second < first ? edges[1] : edges[0]);

  return range(3).flatMap((j) => {
    const u = (j + 1) % 3;
    const v = (j + 2) % 3;
    const onEdge = (/** @type {number} */ value) => camera.place(edges[j].with(j, value));
    const [from, to] = ranges[j].map(onEdge);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const values = ticks(ranges[j][0], ranges[j][1], Math.min(length / (38 * theme.zoom), 6));
    const grid = values.flatMap((value) => {
      const corner = far.with(j, value);
      return [corner.with(u, near[u]), corner, corner.with(v, near[v]), null];
    });
    const wall = [far, far.with(u, near[u]), near.with(j, far[j]), far.with(v, near[v])];
    return [
      camera.flatten({
        ...coordinates(closed(wall), 3),
        ...(j === UPRIGHT && area(theme.muted, 0.06)),
        ...stroke(faded(theme.muted, 0.3), 1),
      }),
      camera.flatten({ ...coordinates(grid, 3), ...stroke(faded(theme.muted, 0.14), 1) }),
      ...(length > 40 ? labels(camera, j, values, titles[j], onEdge) : []),
    ];
  });
}

/** One axis's values and title, set off outwards from its edge.
 * @param {Camera} camera @param {number} j @param {number[]} values @param {string} title
 * @param {(value: number) => number[]} onEdge @returns {Trace[]} */
function labels(camera, j, values, title, onEdge) {
  const [low, high] = camera.ranges[j];
  const from = onEdge(low);
  const to = onEdge(high);
  // A value at a corner would run into the next axis's.
  const inner = values.filter((value) => Math.abs(value - camera.middle[j]) < 0.46 * (high - low));
  if (j === UPRIGHT) {
    const spots = inner.map(onEdge).map(([x, y]) => [x - 5 * theme.zoom, y]);
    const above = [to[0] - 14 * theme.zoom, to[1] - 4];
    return [
      { ...coordinates(spots), ...tickWords(inner.map(tickText), "middle left") },
      { ...coordinates([above]), ...words([title], { position: "top right" }) },
    ];
  }
  const middle = centre([from, to]);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const outwards = [
    (Math.sign(middle[0] - camera.centre[0]) * Math.abs(to[1] - from[1])) / length,
    ((camera.toward[UPRIGHT] < 0 ? -1 : 1) * Math.abs(to[0] - from[0])) / length,
  ];
  /** @param {number[]} spot @param {number} pixels */
  const beside = (spot, pixels) => spot.map((at, i) => at + outwards[i] * pixels * theme.zoom);
  const spots = inner.map((value) => beside(onEdge(value), 14));
  return [
    { ...coordinates(spots), ...tickWords(inner.map(tickText)) },
    { ...coordinates([beside(middle, 38)]), ...words([title]) },
  ];
}
