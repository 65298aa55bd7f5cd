// What the stage adds for a run that is not the book's: the plain perceptron's line to compare with,
// the margin perceptron's band, and logistic regression's probabilities.

import { coordinates, splitBox } from "../plot/shapes.js";
import { area, stroke } from "../plot/styles.js";
import { WeightTable } from "../scores/linear.js";
import { t } from "../text.js";
import { faded, theme } from "../theme.js";
import { band, shifted } from "./layers.js";

/** @typedef {import("../model.js").Model} Model */

/** A class's shade deepens at each of these probabilities. */
const CHANCES = [0.5, 0.6, 0.7, 0.8, 0.9];

/** The plain perceptron's weights, if the run is another rule's. Its last stand for all later steps.
 * @param {Model} model @param {number} step */
export function bookWeights({ run, width }, step) {
  if (!run.other) return null;
  const { book } = run.other;
  const last = book.length / (width + 1) - 1;
  return new WeightTable({ weights: book }, width).at(Math.min(step, last));
}

/** @param {Model} model @param {number} step @param {Geometry} geometry @returns {Trace[]} */
export function bookLine(model, step, geometry) {
  const weights = bookWeights(model, step);
  if (!weights) return [];
  // It is wide, so that it still shows where the other line lies on top of it.
  const faint = stroke(faded(theme.muted, 0.3), 8);
  return [{ ...geometry.line(weights), ...faint, name: t("plain perceptron") }];
}

/** Where the margin perceptron still updates: |w·x + b| ≤ μ.
 * @param {Model} model @param {Numbers} weights @param {Pick<Geometry, "box" | "line">} geometry @returns {Trace[]} */
export function marginBand({ run }, weights, geometry) {
  const margin = run.other?.margin;
  const hasLine = [...weights].slice(0, -1).some(Boolean);
  return margin && hasLine ? band(weights, margin, geometry, theme.muted) : [];
}

/** Each class's side, in shades that add up where the class is more likely.
 * @param {Model} model @param {Numbers} weights @param {Box} box @returns {Trace[]} */
export function chanceShading({ run }, weights, box) {
  if (!run.other?.chances || [...weights].every((weight) => !weight)) return [];
  return CHANCES.flatMap((chance) => {
    const score = Math.log(chance / (1 - chance));
    const { positive } = splitBox(shifted(weights, -score), box);
    const { negative } = splitBox(shifted(weights, score), box);
    return [
      { ...coordinates(positive), ...area(theme.positive, 0.055) },
      { ...coordinates(negative), ...area(theme.negative, 0.055) },
    ];
  });
}
