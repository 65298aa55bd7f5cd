// The stage for three features: a scene that can be turned, with the moving plane.

import { range } from "../lists.js";
import { centre, closed, convex, coordinates, planeIn } from "../plot/shapes.js";
import { sheet } from "../plot/space.js";
import { pointer, stroke, words } from "../plot/styles.js";
import { faded, theme } from "../theme.js";
import { dataRanges } from "./framing.js";
import { absence, classTraces, perpendiculars, placer, stepMarks, testTraces } from "./marks.js";
import { bookLine, marginBand } from "./rules.js";

const STEMS_UP_TO = 12;

/** A thin line from each point to the floor, which shows how high it is.
 * @param {Trace} points @param {number} floor @returns {Trace} */
export function stems({ x, y, z }, floor) {
  const each = (/** @type {number} */ i) => [[x[i], y[i], z[i]], [x[i], y[i], floor], null];
  const lines = x.length > STEMS_UP_TO ? [] : range(x.length).flatMap(each);
  return { ...coordinates(lines, 3), ...stroke(faded(theme.muted, 0.5), 1) };
}

export class SolidView {
  /** @param {import("../model.js").Model} model @param {import("../plot/space.js").Space} space */
  constructor(model, space) {
    this.model = model;
    this.space = space;
    this.place = placer(model.points.X, 3);
    const { ranges, equal } = dataRanges(model);
    space.measure();
    space.frame(ranges, model.points.axes, equal);
    this.points = [
      stems(this.place(range(model.size)), ranges[2][0]),
      ...classTraces(model, model.points.y, this.place),
      ...testTraces(model),
    ];
  }

  /** @param {number} step @returns {Geometry} */
  geometry(step) {
    const { model, space } = this;
    const pointAt = (/** @type {number} */ index) => model.point(index);
    return {
      native: true,
      points: this.place,
      spots: (spots) => coordinates(spots, 3),
      line: (weights) =>
        coordinates(weights.length ? closed(planeIn(weights, space.ranges)) : [], 3),
      shape: (corners, colour) => convex(corners, 3, colour),
      drops: (indices) => coordinates(perpendiculars(model, step, indices.map(pointAt)), 3),
    };
  }

  /** @param {number} step @param {Numbers} weights @param {Visit | null} visit
   * @param {StageParts} drawn @returns {Drawing} */
  draw(step, weights, visit, drawn) {
    const { model } = this;
    const { ranges, equal } = this.space;
    const geometry = this.geometry(step);
    const corners = planeIn(weights, ranges);
    const length = (ranges[0][1] - ranges[0][0]) / model.run.norms[step];
    const along = (/** @type {number} */ share) =>
      centre(corners).map((value, j) => value + share * length * weights[j]);
    const arrow = [
      { ...geometry.spots([along(0), along(0.2)]), ...pointer(theme.text, 2) },
      { ...geometry.spots([along(0.25)]), ...words(["w"], { maths: true }) },
    ];
    const before = geometry.line(model.weights(Math.max(step - 1, 0)));
    const plane = { ...sheet(weights, ranges, theme.text, 0), fillcolor: faded(theme.muted, 0.28) };
    const outlines = [
      ...bookLine(model, step, geometry),
      ...marginBand(model, weights, geometry),
      { ...before, ...stroke(theme.muted, 1.5, "dash") },
      ...(drawn.arrow && corners.length && equal ? arrow : []),
    ];
    return {
      still: drawn.line ? [...this.points, plane] : this.points,
      under: [...(drawn.line ? outlines : []), ...stepMarks(model, step, geometry, visit, drawn)],
      plotted: [],
      over: [],
      words: absence(model, step, corners.length > 0),
    };
  }
}
