// A kernel model's value Σ αⱼyⱼK(xⱼ, x) + b at chosen spots, and the regions that it divides.

import { range } from "../model.js";

/** @typedef {import("../model.js").Model} Model */

const CACHED_NUMBERS = 4e6;

export class Field {
  /** @type {Map<number, Float64Array>} */
  columns = new Map();
  step = 0;

  /** @param {Model} model @param {Float64Array} spots a flat table, as wide as the data */
  constructor(model, spots) {
    this.model = model;
    this.spots = spots;
    this.sums = new Float64Array(spots.length / model.width);
    this.hits = new Int32Array(model.size);
  }

  /** K(x, ·) for one training point. @param {number} index */
  column(index) {
    const cached = this.columns.get(index);
    if (cached) return cached;
    const { kernel, degree, offset, sigma } = this.model.settings;
    const [x, { width }, { spots }] = [this.model.point(index), this.model, this];
    const values = new Float64Array(this.sums.length);
    for (let i = 0; i < values.length; i++) {
      let [dot, square] = [0, 0];
      for (let j = 0; j < width; j++) {
        dot += x[j] * spots[i * width + j];
        square += (x[j] - spots[i * width + j]) ** 2;
      }
      values[i] =
        kernel === "rbf" ? Math.exp(-square / (2 * sigma ** 2)) : (dot + offset) ** degree;
    }
    if (this.columns.size * values.length < CACHED_NUMBERS) this.columns.set(index, values);
    return values;
  }

  /** @param {number} step */
  at(step) {
    const { model, sums, hits } = this;
    if (step < this.step) {
      // Subtracting would leave rounding dust where the true value is all but 0.
      sums.fill(0);
      hits.fill(0);
    }
    this.step = step;
    const wanted = model.hits(step);
    for (let index = 0; index < model.size; index++) {
      const weight = (wanted[index] - hits[index]) * model.points.y[index] * model.settings.eta;
      if (!weight) continue;
      const values = this.column(index);
      for (let i = 0; i < sums.length; i++) sums[i] += weight * values[i];
    }
    hits.set(wanted);
    const bias = model.run.biases[step];
    return model.run.norms[step] ? sums.map((value) => value + bias) : sums.map(() => bias);
  }
}

const CELLS = 90;

/** A field on a grid over the view. */
export class Regions {
  /** @param {Model} model @param {Box} box */
  constructor(model, box) {
    this.box = box;
    this.xs = range(CELLS + 1).map((i) => box.x0 + ((box.x1 - box.x0) * i) / CELLS);
    this.ys = range(CELLS + 1).map((i) => box.y0 + ((box.y1 - box.y0) * i) / CELLS);
    const spots = this.ys.flatMap((y) => this.xs.flatMap((x) => (model.width > 1 ? [x, y] : [x])));
    this.field = new Field(model, Float64Array.from(spots));
  }

  /** The boundary by marching squares; with gaps, it reads as dashed.
   * @param {Float64Array} values @param {boolean} [gaps] */
  boundary(values, gaps = false) {
    const { xs, ys } = this;
    /** @type {(number[] | null)[]} */
    const pieces = [];
    for (let row = 0; row < CELLS; row++) {
      for (let col = 0; col < CELLS; col++) {
        const at = row * (CELLS + 1) + col;
        const side = values[at] >= 0;
        const above = at + CELLS + 1;
        if (
          values[at + 1] >= 0 === side &&
          values[above] >= 0 === side &&
          values[above + 1] >= 0 === side
        )
          continue;
        if (gaps && (row + col) % 2) continue;
        const corners = [
          [col, row],
          [col + 1, row],
          [col + 1, row + 1],
          [col, row + 1],
        ];
        const cuts = corners.flatMap(([c, r], i) => {
          const [nc, nr] = corners[(i + 1) % 4];
          const [a, b] = [values[r * (CELLS + 1) + c], values[nr * (CELLS + 1) + nc]];
          const share = a / (a - b);
          return a >= 0 === b >= 0
            ? []
            : [[xs[c] + share * (xs[nc] - xs[c]), ys[r] + share * (ys[nr] - ys[r])]];
        });
        for (let i = 0; i < cuts.length; i += 2) pieces.push(cuts[i], cuts[i + 1], null);
      }
    }
    return pieces;
  }

  /** Each side as strips, one for each stretch of a grid row. @param {Float64Array} values */
  sides(values) {
    const { xs, ys } = this;
    const half = (ys[1] - ys[0]) / 2;
    /** @type {Record<"positive" | "negative", (number[] | null)[]>} */
    const strips = { positive: [], negative: [] };
    for (const [row, y] of ys.entries()) {
      let from = xs[0];
      for (let col = 0; col <= CELLS; col++) {
        const [a, b] = [values[row * (CELLS + 1) + col], values[row * (CELLS + 1) + col + 1]];
        if (col < CELLS && a >= 0 === b >= 0) continue;
        const to = col < CELLS ? xs[col] + (a / (a - b)) * (xs[col + 1] - xs[col]) : xs[col];
        const strip = [[from, y - half], [to, y - half], [to, y + half], [from, y + half], null];
        strips[a >= 0 ? "positive" : "negative"].push(...strip);
        from = to;
      }
    }
    return strips;
  }
}
