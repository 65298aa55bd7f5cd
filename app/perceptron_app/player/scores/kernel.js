// A kernel model's scores Σ αⱼyⱼK(xⱼ, x) + b. tests/app/test_player.py checks them.
// Each comes with a bound on its rounding error. Where that would hide the score, it is NaN.

import { column, extent, largest, range } from "../lists.js";
import { decimal, dot, plus, times, toNumber } from "./decimals.js";
import { FAINT, faintScore } from "./faint.js";

/** @typedef {import("../model.js").Model} Model */

const CACHED_NUMBERS = 4e6;
const PRINTED_DIGITS = 5;

/** The scores at some spots, which are kept up from step to step. Sums are in units of η. */
export class KernelScores {
  /** @type {Map<number, Float64Array>} */
  columns = new Map();
  step = 0;

  /** @param {Model} model @param {Float64Array} spots a flat table, as wide as the data
   * @param {number} digits how many must be right. With 0 only the sign is, which draws a boundary */
  constructor(model, spots, digits) {
    const { settings, points, width } = model;
    this.model = model;
    this.spots = spots;
    this.digits = digits;
    this.rbf = settings.kernel === "rbf";
    this.sums = new Float64Array(spots.length / width);
    /** The sums again without their terms' signs. Rounding errors grow with these. */
    this.sizes = new Float64Array(this.sums.length);
    this.hits = new Int32Array(model.size);

    const ends = range(width).map((j) =>
      extent([...column(points.X, width, j), ...column(spots, width, j)]),
    );
    const diagonal = Math.hypot(...ends.map(([low, high]) => high - low));
    /** A wide RBF kernel is all but 1 everywhere. Then K − 1 is summed, which keeps its digits. */
    this.wide = this.rbf && diagonal < settings.sigma;
    // Points far from the origin lose digits when one is taken from another.
    const remoteness = largest(ends.flat()) / Math.min(diagonal || Infinity, settings.sigma);
    const growth = this.rbf ? 1 + remoteness : settings.degree;
    /** A score must be this share of its terms' size to be trusted. */
    this.leastShare = 10 ** digits * Number.EPSILON * (width + 4) * growth;
  }

  /** The polynomial kernel's x·z + c, or the RBF kernel's exponent.
   * @param {number} index @param {number} spot */
  inner(index, spot) {
    const { width, points, settings } = this.model;
    let product = 0;
    let square = 0;
    for (let j = 0; j < width; j++) {
      const x = points.X[index * width + j];
      const z = this.spots[spot * width + j];
      product += x * z;
      square += (x - z) * (x - z);
    }
    return this.rbf ? -square / (2 * settings.sigma ** 2) : product + settings.offset;
  }

  /** K(x, ·) for one training point, or K − 1 if the kernel is wide. @param {number} index */
  column(index) {
    const known = this.columns.get(index);
    if (known) return known;
    const power = (/** @type {number} */ base) => base ** this.model.settings.degree;
    const exponential = this.wide ? Math.expm1 : Math.exp;
    const outer = this.rbf ? exponential : power;
    const values = this.sums.map((_, spot) => outer(this.inner(index, spot)));
    if (this.columns.size * values.length < CACHED_NUMBERS) this.columns.set(index, values);
    return values;
  }

  /** @param {number} step */
  goTo(step) {
    const { model, sums, sizes, hits } = this;
    // Going back by subtraction would leave the rounding errors of the later steps behind.
    if (step < this.step) for (const list of [sums, sizes, hits]) list.fill(0);
    this.step = step;
    const wanted = model.hits(step);
    for (let index = 0; index < model.size; index++) {
      const amount = (wanted[index] - hits[index]) * model.points.y[index];
      if (!amount) continue;
      const values = this.column(index);
      for (let spot = 0; spot < sums.length; spot++) {
        const term = amount * values[spot];
        sums[spot] += term;
        sizes[spot] += Math.abs(term);
      }
    }
    hits.set(wanted);
  }

  /** @param {number} step */
  at(step) {
    const { model, hits, sizes, leastShare } = this;
    const { run, settings, points } = model;
    if (run.norms[step] === 0) return this.sums.map(() => run.biases[step]);
    this.goTo(step);
    const used = model.support(step);
    const amounts = used.map((index) => hits[index] * points.y[index]);
    const total = amounts.reduce((sum, amount) => sum + amount, 0);
    const bias = settings.bias ? total : 0;
    const whole = this.wide ? bias + total : bias;
    const smallest = this.rbf && !this.wide ? FAINT : 0;
    return this.sums.map((sum, spot) => {
      const value = whole + sum;
      if (Math.abs(value) >= Math.max(leastShare * sizes[spot], smallest)) return run.rate * value;
      if (!this.rbf) return Number.NaN;
      // b counts as a term whose exponent is 0.
      const exponents = [...used.map((index) => this.inner(index, spot)), 0];
      return run.rate * faintScore(exponents, [...amounts, bias], leastShare, !this.digits);
    });
  }
}

/** One score, with enough right digits to print. @param {Model} model @param {number} step @param {Numbers} x */
export function kernelScore(model, step, x) {
  const { settings, points } = model;
  if (settings.kernel === "rbf")
    return new KernelScores(model, Float64Array.from(x), PRINTED_DIGITS).at(step)[0];
  // A polynomial of decimals is a decimal, so it can be worked out exactly.
  const coordinates = [...x].map(decimal);
  const hits = model.hits(step);
  const terms = model.support(step).map((index) => {
    const base = plus(dot(coordinates, model.point(index)), decimal(settings.offset));
    const kernel = Array(settings.degree).fill(base).reduce(times);
    const withBias = plus(kernel, decimal(Number(settings.bias)));
    return times(decimal(hits[index] * points.y[index]), withBias);
  });
  return toNumber(times(decimal(model.run.rate), terms.reduce(plus, decimal(0))));
}
