// Scores w·x + b, which are too many for Python to send. tests/app/test_player.py checks them.

import { decimal, dot, toNumber } from "./decimals.js";

/** A float score this small beside its terms may have lost its digits, or even its sign. */
const NEAR_TIE = 1e-9;

/** In floats, for drawing. x may have spare coordinates. @param {Numbers} weights @param {Numbers} x */
export function score(weights, x) {
  let total = weights[weights.length - 1];
  for (let j = 0; j < weights.length - 1; j++) total += weights[j] * x[j];
  return total;
}

/** The same for many spots. @param {Numbers} weights @param {Float64Array} spots a flat table */
export function scoresOf(weights, spots) {
  const width = weights.length - 1;
  const scores = new Float64Array(spots.length / width).fill(weights[width]);
  for (let i = 0; i < scores.length; i++)
    for (let j = 0; j < width; j++) scores[i] += weights[j] * spots[i * width + j];
  return scores;
}

/** A line's distance to its nearest point. It is negative if a point is wrong, and NaN if w = 0.
 * @param {Numbers} weights @param {{ X: Float64Array, y: Int8Array }} points */
export function leastDistance(weights, { X, y }) {
  const scores = scoresOf(weights, X);
  let least = Infinity;
  for (let i = 0; i < y.length; i++) least = Math.min(least, y[i] * scores[i]);
  const length = Math.hypot(...[...weights].slice(0, -1));
  return length ? least / length : Number.NaN;
}

/** The class that a score gives. @param {Settings["tie"]} tie @param {number} value */
export const predicted = (tie, value) => Math.sign(value) || (tie === "negative" ? -1 : 1);

/** One ŵ = (w, b) for each step. */
export class WeightTable {
  /** @param {{ weights: Float64Array, digits?: LongDigits | null }} table @param {number} features */
  constructor({ weights, digits }, features) {
    this.floats = weights;
    this.digits = digits;
    this.features = features;
  }

  /** @param {number} step */
  at(step) {
    const width = this.features + 1;
    return this.floats.subarray(step * width, (step + 1) * width);
  }

  /** @param {number} step @returns {import("./decimals.js").Decimal[]} */
  exactlyAt(step) {
    if (!this.digits) return [...this.at(step)].map(decimal);
    const { integers, places } = this.digits;
    const size = integers.length / this.floats.length;
    return [...this.at(step)].map((_, j) => {
      const start = (step * (this.features + 1) + j) * size;
      const bytes = integers.subarray(start, start + size);
      const unsigned = bytes.reduceRight((total, byte) => (total << 8n) | BigInt(byte), 0n);
      return { digits: BigInt.asIntN(8 * size, unsigned), power: -places };
    });
  }

  /** w·x + b as on paper, rounded once. @param {number} step @param {Numbers} x */
  score(step, x) {
    return toNumber(dot(this.exactlyAt(step), [...x, 1]));
  }

  /** The wrong points, exactly as the core has them, and their loss to at least six digits.
   * @param {number} step @param {{ X: Float64Array, y: Int8Array }} points @param {Settings["tie"]} tie */
  mistakes(step, { X, y }, tie) {
    const { features } = this;
    const weights = this.at(step);
    /** Tied points often share a few spots. @type {Map<string, number>} */
    const nearTies = new Map();
    const wrong = [];
    let loss = 0;
    for (let i = 0; i < y.length; i++) {
      let value = weights[features];
      let size = Math.abs(value);
      for (let j = 0; j < features; j++) {
        const term = weights[j] * X[i * features + j];
        value += term;
        size += Math.abs(term);
      }
      if (Math.abs(value) < NEAR_TIE * size) {
        const x = X.subarray(i * features, (i + 1) * features);
        const spot = x.join();
        value = nearTies.get(spot) ?? this.score(step, x);
        nearTies.set(spot, value);
      }
      const wrongOnLine = tie === "mistake" || y[i] !== predicted(tie, 0);
      if (value ? y[i] * value < 0 : wrongOnLine) {
        wrong.push(i);
        loss += Math.abs(value);
      }
    }
    return { wrong, loss };
  }
}
