// Flattens three dimensions onto the page, without perspective.

import { range } from "../lists.js";
import { theme } from "../theme.js";
import { closed, coordinates, silhouette } from "./shapes.js";

/** @typedef {{ turn: number, tilt: number, zoom: number }} Pose angles in radians */

/** @type {Pose} */
export const POSE = { turn: 0.6, tilt: 0.35, zoom: 1 };

/** The unit vector from the scene to the viewer. @param {Pose} pose */
const towardViewer = ({ turn, tilt }) => [
  Math.sin(turn) * Math.cos(tilt),
  -Math.cos(turn) * Math.cos(tilt),
  Math.sin(tilt),
];

/** A pose that sees a plane nearly edge on, and a little from above. @param {number[]} normal */
export function poseFacing(normal) {
  const length = Math.hypot(...normal) * (Math.sign(normal[2]) || 1);
  if (!length) return POSE;
  /** @param {Pose} pose */
  function badness(pose) {
    const facing = towardViewer(pose).reduce(
      (sum, part, j) => sum + (part * normal[j]) / length,
      0,
    );
    const alongAnAxis = Math.abs(Math.sin(2 * pose.turn)) < 0.55 ? 1 : 0;
    const unusual = 0.02 * Math.abs(pose.turn - POSE.turn) - 0.2 * pose.tilt;
    return Math.abs(facing - 0.15) + alongAnAxis + unusual;
  }
  const poses = [0.35, 0.2].flatMap((tilt) =>
    range(25, -12).map((i) => ({ ...POSE, tilt, turn: POSE.turn + i * 0.13 })),
  );
  return poses.reduce((best, pose) => (badness(pose) < badness(best) ? pose : best));
}

export class Camera {
  /** @param {number[][]} ranges @param {boolean} equal whether the axes share a scale
   * @param {Pose} pose @param {{ width: number, height: number }} size */
  constructor(ranges, equal, pose, { width, height }) {
    const spans = ranges.map(([low, high]) => high - low);
    // Where the axes need not share a scale, the box's height suits the room.
    const upright = Math.max(0.55, Math.min((1.5 * height) / width - 0.5, 1));
    const sides = equal ? spans.map((span) => span / Math.max(...spans)) : [1, 1, upright];
    const cos = Math.cos(pose.turn);
    const sin = Math.sin(pose.turn);
    const up = Math.cos(pose.tilt);
    const over = Math.sin(pose.tilt);
    // The fit leaves room for any turn, so that turning never changes the size.
    const across = Math.hypot(sides[0], sides[1]);
    const tall = sides[2] * up + across * Math.abs(over);
    const fit = Math.min((width - 84 * theme.zoom) / across, (height - 44 * theme.zoom) / tall);
    const scale = pose.zoom * Math.max(fit, 1);
    const inPixels = (/** @type {number[]} */ direction) =>
      direction.map((share, j) => (scale * share * sides[j]) / spans[j]);
    this.ranges = ranges;
    this.middle = ranges.map(([low, high]) => (low + high) / 2);
    this.centre = [width / 2 + 12 * theme.zoom, height / 2 - 12 * theme.zoom];
    this.right = inPixels([cos, sin, 0]);
    this.down = inPixels([sin * over, -cos * over, -up]);
    /** Towards the viewer, in the data's units. */
    this.toward = towardViewer(pose).map((share, j) => (share * spans[j]) / sides[j]);
  }

  /** @param {Numbers} spot */
  place(spot) {
    const { x, y } = this.flatten(coordinates([spot], 3));
    return [x[0], y[0]];
  }

  /** The same trace in pixels. Of a solid, only its outline is kept. @param {Trace} trace @returns {Trace} */
  flatten({ x, y, z, solid, ...look }) {
    const [mx, my, mz] = this.middle;
    /** @param {number[]} direction @param {number} origin */
    const project = ([a, b, c], origin) =>
      x.map((/** @type {number | null} */ value, /** @type {number} */ i) =>
        value === null ? null : origin + a * (value - mx) + b * (y[i] - my) + c * (z[i] - mz),
      );
    const across = project(this.right, this.centre[0]);
    const down = project(this.down, this.centre[1]);
    if (!solid) return { ...look, x: across, y: down };
    const spots = range(x.length).map((i) => [across[i], down[i]]);
    return { ...look, ...coordinates(closed(silhouette(spots))) };
  }
}
