// Puts one step's numbers into the lines of arithmetic that results/notation.py has written.

import { range } from "../lists.js";
import { TINY } from "../scores/faint.js";
import { abridged, brief, exact, factor, fill, sum, t, vector } from "../text.js";
import { lineText } from "./readout.js";

/** @typedef {import("../model.js").Model} Model */

/** A line that only keeps its place. */
export const BLANK = "\u00a0";

/** Whatever belongs to w and to b, in the book's order.
 * @template T @param {Model} model @param {T[]} w @param {T} b */
export const inOrder = ({ notation }, w, b) => (notation.bias_first ? [b, ...w] : [...w, b]);

/** @param {Model} model @param {number} step */
export const wAt = (model, step) => vector(model.weights(step).slice(0, -1));

/** b, or the threshold that stands for it. @param {Model} model @param {number} step */
export const biasAt = ({ notation, run }, step) => exact(notation.sign * run.biases[step]);

/** @param {Model} model @param {number} step @param {string} [w] if it is written another way */
export const weightsAt = (model, step, w = wAt(model, step)) =>
  fill(model.notation.lines.weights, { w, b: biasAt(model, step) });

/** @param {Model} model @param {number} index @param {string} [x] if it is written another way */
export const describePoint = (model, index, x = vector(model.point(index))) =>
  fill(model.notation.lines.point, { x, label: model.label(model.points.y[index]) });

/** @param {Model} model @param {number} index @returns {Line} */
export const pointHeading = (model, index) => ({
  words: t("Point {point}", { point: index + 1 }),
  formula: describePoint(model, index),
});

/** @param {Model} model @param {number} step @returns {Line} */
export function updateHeading(model, step) {
  if (!step) return { words: t("The start") };
  const used = model.used(step);
  if (model.batch) {
    const points = abridged(used, (index) => String(index + 1), 12).join(", ");
    return { words: t("Update {k} uses every mistake", { k: step }), formula: points };
  }
  if (model.run.other?.onlyResult) return { words: t("What your code returned") };
  if (!used.length) return { words: t("Update {k}", { k: step }) };
  const words = t("Update {k} uses point {point}", { k: step, point: used[0] + 1 });
  return { words, formula: describePoint(model, used[0]) };
}

/** @param {Model} model @param {number} step */
export const updateTitle = (model, step) => lineText(updateHeading(model, step));

/** A score, with the sign that goes before it. @param {Model} model @param {number} score */
export function scoreText({ settings }, score) {
  if (settings.kernel !== "rbf" || !score) return `= ${exact(score)}`;
  if (Math.abs(score) > TINY) return `≈ ${brief(score)}`;
  return score > 0 ? `∈ (0, ${exact(TINY)})` : `∈ (${exact(-TINY)}, 0)`;
}

/** Fills a line that tests a point or gives its output.
 * @param {Model} model @param {string} line @param {number} index @param {number} score
 * @param {Record<string, string>} more its other blanks */
export function scoredLine(model, line, index, score, more) {
  const y = model.points.y[index];
  return fill(line, {
    y: exact(y),
    score: exact(score),
    margin: exact(y * score),
    relation: y * score > 0 ? ">" : "≤",
    output: model.label(model.predicted(score)),
    ...more,
  });
}

/** One point under the weights of one step.
 * @param {Model} model @param {"test" | "output"} kind @param {number} step @param {number} index */
export function pointLine(model, kind, step, index) {
  const weights = model.weights(step);
  const x = model.point(index);
  const products = abridged(range(model.width), (j) => `${exact(weights[j])}×${factor(x[j])}`, 4);
  const terms = sum([...products, exact(weights[model.width])]);
  return scoredLine(model, model.notation.lines[kind], index, model.score(step, x), { terms });
}

/** What an update adds, before η: its point's x̂, or in batch mode Σ yx̂. @param {Model} model @param {number} step */
export function added(model, step) {
  const { sums, picks } = model.run;
  const width = model.width + 1;
  if (sums) return [...sums.subarray((step - 1) * width, step * width)];
  return [...model.point(picks[step - 1]), 1];
}

/** Fills one of an update's lines. @param {Model} model @param {keyof Update} kind @param {number} step
 * @param {Record<string, string>} values */
export function updateLine(model, kind, step, values) {
  const positive = model.points.y[model.run.picks[step - 1]] > 0;
  const line = model.notation.lines.updates[positive ? 0 : 1][kind];
  return fill(line, { eta: exact(model.settings.eta), ...values });
}

/** @param {Model} model @param {number} step @returns {Line} */
export function wLine(model, step) {
  if (!step) return `w = ${wAt(model, 0)}`;
  const x = vector(added(model, step).slice(0, -1));
  return updateLine(model, "w", step, { before: wAt(model, step - 1), x, after: wAt(model, step) });
}

/** @param {Model} model @param {number} step */
export const fixedBias = (model, step) =>
  t("{b} is not learned, so it stays {value}.", {
    b: model.notation.symbols.b,
    value: biasAt(model, step),
  });

/** @param {Model} model @param {number} step @returns {Line} */
export function biasLine(model, step) {
  const after = biasAt(model, step);
  if (!step) return `${model.notation.symbols.b} = ${after}`;
  if (!model.settings.bias) return { words: fixedBias(model, step) };
  const labels = model.used(step).reduce((total, index) => total + model.points.y[index], 0);
  return updateLine(model, "b", step, {
    before: biasAt(model, step - 1),
    y: factor(labels),
    after,
  });
}

/** @param {Model} model @param {number} step */
function batchSumLine(model, step) {
  const term = (/** @type {number} */ index) =>
    (model.points.y[index] > 0 ? "" : "−") + vector(model.point(index));
  return fill(model.notation.lines.batch_sum, {
    terms: sum(abridged(model.used(step), term, 4)),
    sum: vector(added(model, step).slice(0, -1)),
  });
}

/** Of another rule only the effect is known, so no formula is given for it.
 * @param {Model} model @param {number} step @returns {Line[]} */
function beforeAndAfter(model, step) {
  const { symbols } = model.notation;
  const changes = [
    `w: ${wAt(model, step - 1)} → ${wAt(model, step)}`,
    `${symbols.b}: ${biasAt(model, step - 1)} → ${biasAt(model, step)}`,
  ];
  const [index] = model.used(step);
  if (index === undefined) return [...changes, BLANK];
  return [pointLine(model, "test", step - 1, index), ...changes];
}

/** An update or a visit, always in four lines.
 * @param {Model} model @param {number} step @param {Visit | null} [visit] @returns {Line[]} */
export function arithmetic(model, step, visit = null) {
  let heading = updateHeading(model, step);
  if (visit) {
    const { epoch, index, updated } = visit;
    const words = t("Epoch {epoch}, point {point}", { epoch, point: index + 1 });
    heading = { words, formula: describePoint(model, index) };
    const unchanged = { words: t("Right, so no change.") };
    if (!updated) return [heading, pointLine(model, "test", step, index), unchanged, BLANK];
  }
  if (step && !model.byTheBook) return [heading, ...beforeAndAfter(model, step)];
  const changes = [wLine(model, step), biasLine(model, step)];
  if (!step) return [heading, ...changes, BLANK];
  if (model.batch) return [heading, batchSumLine(model, step), ...changes];
  return [heading, pointLine(model, "test", step - 1, model.run.picks[step - 1]), ...changes];
}
