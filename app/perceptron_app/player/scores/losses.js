// What a point costs, for m = y(w·x + b). lenses/pictures/losses.py has the formulas in words.

/** @type {Record<LossCurve["key"], (m: number, mu: number) => number>} */
export const LOSSES = {
  count: (m) => (m > 0 ? 0 : 1),
  perceptron: (m) => Math.max(0, -m),
  hinge: (m, mu) => Math.max(0, mu - m),
  square: (m) => (1 - m) ** 2 / 2,
  // Written so that the exponential cannot overflow.
  logistic: (m) => Math.max(0, -m) + Math.log1p(Math.exp(-Math.abs(m))),
};

/** Every point's m and cost at one step. Where rounding hides a kernel's score, both are NaN.
 * @param {import("../model.js").Model} model @param {Float64Array} scores the points', at that step
 * @param {number} step @param {LossCurve["key"]} curve @param {number} mu */
export function pointLosses(model, scores, step, curve, mu) {
  const { y } = model.points;
  const margins = new Float64Array(model.size);
  const costs = new Float64Array(model.size);
  const loss = LOSSES[curve];
  let total = 0;
  for (let i = 0; i < y.length; i++) {
    margins[i] = y[i] * scores[i];
    costs[i] = loss(margins[i], mu);
    total += costs[i];
  }
  if (curve !== "count") return { margins, costs, total };
  // A float cannot tell which points are exactly on the line, and a textbook may count those as right.
  const wrong = model.wrong(step);
  costs.fill(0);
  for (const index of wrong) costs[index] = 1;
  return { margins, costs, total: wrong.length };
}
