// Looks things up in a run that Python has finished. Nothing here learns.

/** @param {number} length @param {number} [first] */
export const range = (length, first = 0) => Array.from({ length }, (_, i) => first + i);

/** One column of a flat table. @param {Numbers} table @param {number} width @param {number} j */
export const column = (table, width, j) =>
  Float64Array.from({ length: table.length / width }, (_, i) => table[i * width + j]);

/** The lowest and highest value. @param {Iterable<number>} values */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

export class Model {
  /** @param {Payload} payload */
  constructor({ points, settings, run, verdict, lenses }) {
    this.points = points;
    this.settings = settings;
    this.run = run;
    this.verdict = verdict;
    this.lenses = lenses;
    this.size = points.y.length;
    this.width = points.axes.length;
    this.updates = run.picks.length;
    this.linear = settings.kernel === "linear";
    this.counted = { step: 0, hits: new Int32Array(this.size) };
    this.marked = { step: -1, wrong: range(0) };
    const pairs = run.spared ?? [];
    this.spared = new Set(
      range(pairs.length / 2).map((i) => pairs[2 * i] * this.size + pairs[2 * i + 1]),
    );
  }

  /** @param {number} index */
  point(index) {
    return this.points.X.subarray(index * this.width, (index + 1) * this.width);
  }

  /** ŵ = (w, b); empty under a kernel. @param {number} step @param {Float64Array} [table] */
  weights(step, table = this.run.weights) {
    const width = this.width + 1;
    return table?.subarray(step * width, (step + 1) * width) ?? new Float64Array();
  }

  /** How many updates each point has caused by this step. @param {number} step */
  hits(step) {
    const { counted, run } = this;
    while (counted.step < step) counted.hits[run.picks[counted.step++]]++;
    while (counted.step > step) counted.hits[run.picks[--counted.step]]--;
    return counted.hits;
  }

  /** The mistakes at this step, exactly as the core has them. @param {number} step */
  wrong(step) {
    if (this.marked.step !== step) {
      const bits = this.run.wrong;
      const row = step * Math.ceil(this.size / 8);
      const wrong = bits
        ? range(this.size).filter((i) => (bits[row + (i >> 3)] >> (i & 7)) & 1)
        : this.byTieRule(step);
      this.marked = { step, wrong };
    }
    return this.marked.wrong;
  }

  /** See TieRule in perceptron_core/scores.py. @param {number} step */
  byTieRule(step) {
    const { size, width, spared } = this;
    const { X, y } = this.points;
    const [weights, slack, wrong] = [this.weights(step), this.run.slack ?? 0, range(0)];
    for (let i = 0; i < size; i++) {
      let score = weights[width];
      let magnitude = Math.abs(score);
      for (let j = 0; j < width; j++) {
        const term = weights[j] * X[i * width + j];
        score += term;
        magnitude += Math.abs(term);
      }
      if (y[i] * score <= slack * magnitude && !(spared.size && spared.has(step * size + i))) {
        wrong.push(i);
      }
    }
    return wrong;
  }
}
