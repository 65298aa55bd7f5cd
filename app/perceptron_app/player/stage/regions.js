// A kernel model's scores on a grid over the view, from which its regions are drawn.

import { column } from "../lists.js";
import { Grid } from "../plot/grid.js";
import { KernelScores } from "../scores/kernel.js";

const CELLS = 90;
const MOST_LINES_THROUGH_POINTS = 100;

/** A narrow kernel makes islands that would slip through an even grid.
 * @param {import("../model.js").Model} model @param {Box} box */
function gridFor({ points, width, size, settings }, box) {
  const narrow = settings.kernel === "rbf" && settings.sigma < (4 * (box.x1 - box.x0)) / CELLS;
  if (!narrow) return new Grid(box, CELLS);
  if (size > MOST_LINES_THROUGH_POINTS) return new Grid(box, 2 * CELLS);
  const heights = width > 1 ? column(points.X, width, 1) : [];
  return new Grid(box, CELLS, column(points.X, width, 0), heights);
}

/** Whether nine neighbouring spots all lack a sign. Fewer may simply lie on the boundary.
 * @param {Float64Array} values @param {number} across how many spots a row has */
function hasBlindPatch(values, across) {
  const patch = [0, across, 2 * across].flatMap((row) => [row, row + 1, row + 2]);
  /** @param {number} at */
  const blindFrom = (at) => patch.every((offset) => Number.isNaN(values[at + offset]));
  return values.some(
    (value, at) => Number.isNaN(value) && at % across < across - 2 && blindFrom(at),
  );
}

export class Regions {
  /** The last two steps, since each is drawn again as the one before the next.
   * @type {Map<number, Float64Array | null>} */
  recent = new Map();

  /** @param {import("../model.js").Model} model @param {Box} box */
  constructor(model, box) {
    this.box = box;
    this.grid = gridFor(model, box);
    const spots = this.grid.spots.flatMap((spot) => spot.slice(0, model.width));
    this.scores = new KernelScores(model, Float64Array.from(spots), 0);
  }

  /** Values with the scores' signs, or null if rounding hides them. @param {number} step */
  at(step) {
    let values = this.recent.get(step);
    if (values === undefined) {
      const scores = this.scores.at(step);
      const blind = hasBlindPatch(scores, this.grid.xs.length);
      values = blind ? null : scores.map((score) => score || 0);
    }
    this.recent = new Map([...this.recent].slice(-1)).set(step, values);
    return values;
  }
}
