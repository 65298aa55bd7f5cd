// Puts one step's numbers into the lines of arithmetic that lenses/dual_form.py has written.

import { abridged, exact, factor, fill, subscript, sum, t, vector } from "../text.js";
import { BLANK, scoredLine, wAt } from "./arithmetic.js";

/** @typedef {import("../model.js").Model} Model */

/** The terms αⱼyⱼ × something, for the points that have been used by this step.
 * @param {Model} model @param {DualSteps} data @param {number} step
 * @param {(index: number) => string} something @param {number} most */
function terms(model, { multiples }, step, something, most) {
  const hits = model.hits(step);
  const signed = (/** @type {number} */ j) => model.points.y[j] * multiples[hits[j]];
  return abridged(model.support(step), (j) => `${exact(signed(j))}×${something(j)}`, most);
}

/** @param {Model} model @param {DualSteps} data @param {number} step @returns {Line} */
export function testLine(model, data, step) {
  if (!step || model.batch) return BLANK;
  const { run, size, points } = model;
  const { gram } = data;
  const index = run.picks[step - 1];
  const products = gram
    ? terms(model, data, step - 1, (j) => factor(gram[j * size + index]), 4)
    : [];
  return scoredLine(model, data.test, index, points.y[index] * run.tests[step - 1], {
    i: subscript(index + 1),
    terms: sum([...products, exact(run.biases[step - 1])]),
  });
}

/** @param {Model} model @param {DualSteps} data @param {number} step @returns {Line} */
export function growthLine(model, { multiples, growth }, step) {
  const alpha = model.notation.symbols.dual;
  if (!step) return `${alpha} = 0`;
  const each = exact(multiples[1]);
  if (model.batch)
    return {
      words: t("Each of their {alpha} grows by {step}.", { alpha: `${alpha}ᵢ`, step: each }),
    };
  const index = model.run.picks[step - 1];
  const hits = model.hits(step)[index];
  return fill(growth, {
    i: subscript(index + 1),
    before: exact(multiples[hits - 1]),
    step: each,
    after: exact(multiples[hits]),
  });
}

/** w from α. A kernel has no such line. @param {Model} model @param {DualSteps} data @param {number} step @returns {Line[]} */
export function rebuiltLines(model, data, step) {
  if (!data.rebuilt) return [];
  if (!step) return [BLANK];
  const start = model.weights(0).slice(0, -1).some(Boolean) ? [wAt(model, 0)] : [];
  const points = terms(model, data, step, (j) => vector(model.point(j)), 3);
  const values = { start: wAt(model, 0), terms: sum([...start, ...points]), w: wAt(model, step) };
  return [fill(data.rebuilt, values)];
}
