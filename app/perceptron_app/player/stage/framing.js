// Decides which part of the plane the stage shows as the points and the picture change.

import { column, extent, largest, range } from "../lists.js";
import { boxRound, contains, cornersOf } from "../plot/shapes.js";
import { NUMBERED_UP_TO } from "./marks.js";

/** @typedef {import("../model.js").Model} Model */

/** Each feature's range with some air, and the origin too if it is close. The axes share a scale,
 * so that angles are true, unless that would flatten the data. @param {Model} model */
export function dataRanges({ points, test, width, size }) {
  if (!size) return { ranges: range(width).map(() => [-5, 5]), equal: true };
  const ends = range(width).map((j) =>
    extent([...column(points.X, width, j), ...column(test.X, width, j)]),
  );
  const spans = ends.map(([low, high]) => (high - low > 1e-9 * Math.abs(high) ? high - low : 0));
  const widest = Math.max(...spans) || Math.max(largest(ends.flat()), 4);
  // A few points may have been clicked nearly in a row, and should not change the scales.
  const flatTolerance = size > NUMBERED_UP_TO ? 15 : 60;
  const tolerance = width > 2 ? 6 : flatTolerance;
  const equal = spans.every((span) => !span || span * tolerance > widest);
  const ranges = ends.map(([low, high], j) => {
    const span = equal ? widest : spans[j] || widest;
    const air = Math.max(0.09 * span, equal ? 0.7 * Math.min(span, 1) : 0);
    const from = low > 0 && low < span / 2 ? 0 : low;
    const to = high < 0 && -high < span / 2 ? 0 : high;
    return [from - air, to + air];
  });
  return { ranges, equal };
}

/** Whether every point is in the box. @param {Model} model @param {Box} box */
function inView({ points, width }, { x0, x1, y0, y1 }) {
  return points.X.every((value, at) =>
    at % width ? value >= y0 && value <= y1 : value >= x0 && value <= x1,
  );
}

/** @param {Model} a @param {Model} b */
const samePoints = (a, b) =>
  a.size === b.size && a.points.X.every((value, at) => value === b.points.X[at]);

export class Framing {
  /** The views that far points have pushed aside, the latest last.
   * @type {{ model: Model, wanted: Box, equal: boolean, replacedBy: Box }[]} */
  pushedAside = [];
  /** What the picture has asked to have in view. @type {number[][]} */
  extra = [];

  /** @param {import("./graph.js").Graph} graph */
  constructor(graph) {
    this.graph = graph;
  }

  /** @param {{ fit(): Box }} view */
  fit(view) {
    const box = view.fit();
    return this.extra.length ? boxRound([...cornersOf(box), ...this.extra], 0.07) : box;
  }

  /** The view of new data. @param {{ fit(): Box }} view @param {number[][]} extra */
  restart(view, extra) {
    this.pushedAside = [];
    this.extra = extra;
    return this.fit(view);
  }

  /** The view after an edit, or after the picture has changed its mind.
   * @param {{ fit(): Box }} view @param {Model} model @param {Model} before @param {number[][]} extra */
  follow(view, model, before, extra) {
    const { graph, pushedAside } = this;
    const { wanted, equal } = graph;
    const { box } = graph.axes;
    const had = this.extra;
    this.extra = extra;
    const startsOrStopsAsking = !had.length !== !extra.length;
    const asksForMore =
      String(had) !== String(extra) && !extra.every((spot) => contains(box, spot));
    if (startsOrStopsAsking || asksForMore) return this.fit(view);

    // A typed point may lie outside the view, and must not just vanish.
    if (!inView(model, box) && inView(before, box)) {
      const replacedBy = this.fit(view);
      pushedAside.push({ model: before, wanted, equal, replacedBy });
      return replacedBy;
    }

    // When that point is undone or erased, the view comes back, unless the user has since moved it.
    const last = pushedAside.at(-1);
    if (last?.replacedBy !== wanted) return wanted;
    const erased = model.size < before.size && inView(model, last.wanted);
    if (!erased && !samePoints(model, last.model)) return wanted;
    pushedAside.pop();
    graph.equal = last.equal;
    return last.wanted;
  }
}
