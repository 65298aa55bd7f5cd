// The stage for many features: each point's signed distance to the hyperplane, against its number.

import { extent, range } from "../model.js";
import { coordinates, score, splitBox } from "../plot/shapes.js";
import { stroke } from "../plot/styles.js";
import { t } from "../text.js";
import { theme } from "../theme.js";
import { Field } from "./field.js";
import { classTraces, ringTrace, shading, wrongTrace } from "./marks.js";

const NOTHING = () => ({ x: [], y: [] });

export class DistanceView {
  /** @param {import("../model.js").Model} model @param {import("../plot/plane.js").Plane} plane */
  constructor(model, plane) {
    this.model = model;
    this.plane = plane;
    this.equal = false;
    this.titles = [t("signed distance to the hyperplane"), t("point")];
    this.field = model.linear ? null : new Field(model, model.points.X);
    this.last = { step: -1, distances: new Float64Array() };
  }

  /** @param {number} step */
  distances(step) {
    if (this.last.step !== step) {
      const { model } = this;
      const [weights, norm] = [model.weights(step), model.run.norms[step]];
      const values =
        this.field?.at(step) ??
        Float64Array.from({ length: model.size }, (_, i) => score(weights, model.point(i)));
      this.last = { step, distances: values.map((value) => (norm ? value / norm : 0)) };
    }
    return this.last.distances;
  }

  /** One range for the whole run, so that the axis never jumps. @returns {Box} */
  fit() {
    const { updates, size } = this.model;
    const reaches = range(5, 1).map((i) =>
      Math.max(0, extent(this.distances(Math.ceil((i * updates) / 5)).map(Math.abs))[1]),
    );
    const reach = 1.15 * Math.max(reaches[4], reaches.sort((a, b) => a - b)[2]) || 1;
    return { x0: -reach, x1: reach, y0: 0.5 - 0.03 * size, y1: 0.6 + 1.03 * Math.max(size, 9) };
  }

  /** @param {number} step @returns {Geometry} */
  geometry(step) {
    const { box, unit } = this.plane;
    const distances = this.distances(step);
    // A point beyond the axis waits at its end, on the right side of the hyperplane.
    const [low, high] = [Math.min(box.x0 + 6 * unit, -unit), Math.max(box.x1 - 6 * unit, unit)];
    const x = (/** @type {number} */ i) => Math.max(low, Math.min(distances[i], high));
    return {
      native: false,
      points: (indices) => ({ x: [...indices].map(x), y: [...indices].map((i) => i + 1) }),
      spots: NOTHING,
      line: NOTHING,
      shape: NOTHING,
      drops: (indices) => coordinates(indices.flatMap((i) => [[x(i), i + 1], [0, i + 1], null])),
    };
  }

  /** @param {number} step @returns {import("./features.js").Drawing} */
  draw(step) {
    const { model, plane } = this;
    const geometry = this.geometry(step);
    const { positive, negative, line } = splitBox([1, 0], plane.box);
    const points = classTraces(model, model.points.y, geometry.points);
    return {
      under: model.size ? shading(positive, negative) : [],
      plotted: [],
      still: [],
      over: [
        { ...coordinates(model.size ? line : []), ...stroke(theme.text, 3.2) },
        ...points,
        wrongTrace(model, step, geometry),
        ringTrace(model, step, geometry),
      ],
      words: model.run.norms[step] || !model.size ? "" : t("w = 0, so there is no hyperplane."),
    };
  }
}
