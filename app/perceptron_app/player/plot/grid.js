// Where a function on the plane is 0, and its two sides, found from its values on a grid.

import { range } from "../lists.js";
import { between, cornersOf } from "./shapes.js";

/** Grid lines, evenly spaced and through any extra places.
 * @param {number} low @param {number} high @param {number} cells @param {Iterable<number>} extra */
function lines(low, high, cells, extra) {
  const even = range(cells + 1).map((i) => low + ((high - low) * i) / cells);
  const inside = [...extra].filter((at) => at > low && at < high);
  return [...new Set([...even, ...inside])].sort((a, b) => a - b);
}

/** Values go with it row after row. One of exactly 0 is on the positive side. */
export class Grid {
  /** @param {Box} box @param {number} cells @param {Iterable<number>} [throughX] @param {Iterable<number>} [throughY] */
  constructor(box, cells = 90, throughX = [], throughY = []) {
    this.xs = lines(box.x0, box.x1, cells, throughX);
    this.ys = lines(box.y0, box.y1, cells, throughY);
  }

  get spots() {
    return this.ys.flatMap((y) => this.xs.map((x) => [x, y]));
  }

  /** By marching squares. With gaps, it reads as dashed. @param {Numbers} values @param {boolean} [gaps] */
  boundary(values, gaps = false) {
    const { xs, ys } = this;
    /** @type {(number[] | null)[]} */
    const pieces = [];
    for (let row = 0; row < ys.length - 1; row++) {
      for (let col = 0; col < xs.length - 1; col++) {
        const at = row * xs.length + col;
        const above = at + xs.length;
        const heights = [values[at], values[at + 1], values[above + 1], values[above]];
        const oneSide = Math.min(...heights) >= 0 || Math.max(...heights) < 0;
        if (oneSide || (gaps && (row + col) % 2)) continue;
        const corners = cornersOf({ x0: xs[col], x1: xs[col + 1], y0: ys[row], y1: ys[row + 1] });
        const cuts = corners.flatMap((corner, i) => {
          const next = (i + 1) % 4;
          if (heights[i] >= 0 === heights[next] >= 0) return [];
          return [between(corner, corners[next], heights[i] / (heights[i] - heights[next]))];
        });
        for (let i = 0; i < cuts.length; i += 2) pieces.push(cuts[i], cuts[i + 1], null);
      }
    }
    return pieces;
  }

  /** Each side as strips, one for each stretch of a grid row. @param {Numbers} values */
  sides(values) {
    const { xs, ys } = this;
    /** @type {Record<"positive" | "negative", (number[] | null)[]>} */
    const strips = { positive: [], negative: [] };
    for (const [row, y] of ys.entries()) {
      const y0 = (y + (ys[row - 1] ?? y)) / 2;
      const y1 = (y + (ys[row + 1] ?? y)) / 2;
      let x0 = xs[0];
      for (let col = 0; col < xs.length; col++) {
        const here = values[row * xs.length + col];
        const next = values[row * xs.length + col + 1];
        const atEnd = col === xs.length - 1;
        if (!atEnd && here >= 0 === next >= 0) continue;
        const x1 = atEnd ? xs[col] : xs[col] + (here / (here - next)) * (xs[col + 1] - xs[col]);
        strips[here >= 0 ? "positive" : "negative"].push(...cornersOf({ x0, x1, y0, y1 }), null);
        x0 = x1;
      }
    }
    return strips;
  }
}
