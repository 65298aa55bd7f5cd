// The mistakes of the last, pocket and averaged weights at the step on show.

import { WeightTable } from "./linear.js";

/**
 * Python's count, or on a long run, where Python has only sampled the steps, one made here.
 * @param {import("../model.js").Model} model @param {DrawnKept | null} kept
 * @param {Record<string, Int32Array>} curves @param {number} step
 * @param {{ X: Float64Array, y: Int8Array }} points @param {Settings["tie"]} tie
 * @returns {Record<string, number>}
 */
export function keptMistakes(model, kept, curves, step, points, tie) {
  if (!kept || kept.sample.every === 1)
    return Object.fromEntries(Object.entries(curves).map(([kind, counts]) => [kind, counts[step]]));
  /** @param {WeightTable} table @param {number} row */
  const count = (table, row) => table.mistakes(row, points, tie).wrong.length;
  return {
    last: count(model.table, step),
    pocket: count(model.table, kept.pocketed[step]),
    ...(kept.sums && { averaged: count(new WeightTable(kept.sums, model.width), step) }),
  };
}
