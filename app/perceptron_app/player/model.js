// Looks things up in a run that Python has finished. Nothing here learns.

import { range } from "./lists.js";
import { KernelScores, kernelScore } from "./scores/kernel.js";
import { predicted, scoresOf, WeightTable } from "./scores/linear.js";
import { count } from "./text.js";

/** The next of 10, 20, 50, 100, … @param {number} value */
export function roundAbove(value) {
  const decade = 10 ** Math.floor(Math.log10(Math.max(value, 10)));
  return decade * ([1, 2, 5].find((times) => times * decade > value) ?? 10);
}

/** Stands in while there are points but no run yet. @param {number} features @returns {DrawnRun} */
const noRun = (features) => ({
  picks: new Int32Array(),
  rate: 1,
  cycle: null,
  tests: new Float64Array(),
  biases: new Float64Array(1),
  norms: new Float64Array(1),
  weights: new Float64Array(features + 1),
  digits: null,
  wrong: new Uint8Array(),
  unmarked: null,
  epochs: null,
  used: null,
  sums: null,
  other: null,
});

/** The end of a run, or the last step of its cycle that has a line to show. @param {DrawnRun} run */
function openingStep({ picks, cycle, norms }) {
  let step = picks.length;
  while (cycle && step > cycle[0] + 1 && !norms[step]) step--;
  return step;
}

export class Model {
  /** @param {Payload} payload @param {Float64Array} [ids] */
  constructor({ points, test, notation, settings, run, verdict, lenses, inForce, facts }, ids) {
    this.points = points;
    this.test = test;
    this.notation = notation;
    this.settings = settings;
    this.verdict = verdict;
    this.lenses = lenses;
    this.inForce = inForce;
    this.facts = facts;
    this.size = points.y.length;
    this.width = points.axes.length;
    this.ids = ids ?? Float64Array.from(points.y.keys(), (i) => i - this.size);
    this.ran = Boolean(run);
    this.run = run ?? noRun(this.width);
    this.batch = Boolean(this.run.used);
    this.updates = this.run.picks.length;
    /** How far an axis of k should go. It is beyond `updates` while later steps are hidden. */
    this.span = this.updates;
    this.hidesLater = false;
    this.opening = openingStep(this.run);
    /** Whether every update is known to be the book's, so that the book's formulas hold. */
    this.byTheBook = !this.run.other;
    this.departure = this.run.other?.departure ?? null;
    /** Whether there is a w. Under a kernel there is none, and the table of weights is empty. */
    this.linear = Boolean(this.run.weights);
    const weights = this.run.weights ?? new Float64Array();
    this.table = new WeightTable({ weights, digits: this.run.digits }, this.width);
    this.counted = { step: 0, hits: new Int32Array(this.size) };
    /** The mistakes of the steps last asked for. @type {Map<number, number[]>} */
    this.recentMistakes = new Map();
  }

  /** The same run as far as the class has seen it. @param {number} lastSeen @returns {Model} */
  upTo(lastSeen) {
    if (lastSeen >= this.updates) return this;
    return Object.assign(Object.create(this), {
      updates: lastSeen,
      span: roundAbove(lastSeen),
      run: { ...this.run, cycle: null },
      hidesLater: true,
    });
  }

  /** @param {number} index */
  point(index) {
    return this.points.X.subarray(index * this.width, (index + 1) * this.width);
  }

  /** The points of one class. @param {number} label */
  members(label) {
    return range(this.size).filter((index) => this.points.y[index] === label);
  }

  /** A label as the textbook writes it. @param {number} y */
  label(y) {
    return this.notation.labels[y > 0 ? 0 : 1];
  }

  /** ŵ = (w, b). @param {number} step */
  weights(step) {
    return this.table.at(step);
  }

  /** A score to print. It is NaN where rounding hides it. @param {number} step @param {Numbers} x */
  score(step, x) {
    return this.linear ? this.table.score(step, x) : kernelScore(this, step, x);
  }

  /** Scores to draw, at any step. @param {Float64Array} spots a flat table, as wide as the data
   * @returns {{ at(step: number): Float64Array }} */
  scoresAt(spots) {
    if (!this.linear) return new KernelScores(this, spots, 2);
    return { at: (step) => scoresOf(this.weights(step), spots) };
  }

  /** The class that a score gives. @param {number} value */
  predicted(value) {
    return predicted(this.settings.tie, value);
  }

  /** The points behind an update. A student's code may name none. @param {number} step */
  used(step) {
    if (!step) return [];
    if (this.batch) return this.wrong(step - 1);
    const index = this.run.picks[step - 1];
    return index < 0 ? [] : [index];
  }

  /** How many updates each point has caused by this step. The next call reuses the list.
   * @param {number} step */
  hits(step) {
    const { counted } = this;
    while (counted.step < step) {
      counted.step++;
      for (const index of this.used(counted.step)) counted.hits[index]++;
    }
    while (counted.step > step) {
      for (const index of this.used(counted.step)) counted.hits[index]--;
      counted.step--;
    }
    return counted.hits;
  }

  /** The points that have caused any update by this step. @param {number} step */
  support(step) {
    const hits = this.hits(step);
    return range(this.size).filter((index) => hits[index]);
  }

  /** How many points are wrong, unless that is the student's question. @param {number} step */
  wrongCount(step) {
    return step === this.run.unmarked ? "?" : count(this.wrong(step).length);
  }

  /** The mistakes at this step, exactly as the core has them. @param {number} step */
  wrong(step) {
    const wrong = this.recentMistakes.get(step) ?? this.findMistakes(step);
    this.recentMistakes = new Map([...this.recentMistakes].slice(-2)).set(step, wrong);
    return wrong;
  }

  /** @param {number} step */
  findMistakes(step) {
    const bits = this.run.wrong;
    if (!bits) return this.table.mistakes(step, this.points, this.settings.tie).wrong;
    const row = step * Math.ceil(this.size / 8);
    return range(this.size).filter((i) => (bits[row + (i >> 3)] >> (i & 7)) & 1);
  }
}
