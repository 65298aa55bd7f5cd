// The stage for many features: each point's signed distance to the hyperplane, against its number.

import { largest, range } from "../lists.js";
import { coordinates, splitBox } from "../plot/shapes.js";
import { stroke } from "../plot/styles.js";
import { t } from "../text.js";
import { theme } from "../theme.js";
import { absence, classTraces, shading, stepMarks, UNSHADED } from "./marks.js";
import { chanceShading, marginBand } from "./rules.js";

const NOTHING = () => ({ x: [], y: [] });
const SURVEYED_PRODUCTS = 5e6;

export class DistanceView {
  titles = [t("distance from the boundary"), t("point")];
  /** `hidden` is whether rounding hides most of the distances. */
  last = { step: -1, distances: new Float64Array(), hidden: false };

  /** @param {import("../model.js").Model} model @param {import("./graph.js").Graph} graph */
  constructor(model, graph) {
    this.model = model;
    this.graph = graph;
    this.scores = model.scoresAt(model.points.X);
  }

  /** @param {number} step */
  at(step) {
    if (this.last.step === step) return this.last;
    const norm = this.model.run.norms[step];
    const values = this.scores.at(step).map((score) => (norm === 0 ? 0 : score / norm));
    // A few distances that rounding hides are all but 0 beside the others.
    const hidden = values.filter(Number.isNaN).length > values.length / 2;
    this.last = { step, distances: values.map((value) => value || 0), hidden };
    return this.last;
  }

  /** One range for the whole run, so that the axis never jumps. A long run is sampled, most
   * densely at its start, where the hyperplane moves most. @returns {Box} */
  fit() {
    const { updates, size, width } = this.model;
    const affordable = Math.max(5, Math.floor(SURVEYED_PRODUCTS / (size * width + 99)));
    const samples = Math.min(updates, affordable);
    const steps = range(samples, 1).map((i) =>
      Math.max(i, Math.round(updates * (i / samples) ** 3)),
    );
    const furthest = largest([0, ...steps].map((step) => largest(this.at(step).distances)));
    const edge = 1.05 * furthest || 1;
    this.graph.equal = false;
    return { x0: -edge, x1: edge, y0: 0.5 - 0.03 * size, y1: 0.6 + 1.03 * Math.max(size, 9) };
  }

  /** @param {number} step @returns {Geometry} */
  geometry(step) {
    const { distances, hidden } = this.at(step);
    /** @type {Geometry["points"]} */
    const points = (indices) => ({
      x: indices.map((i) => distances[i]),
      y: indices.map((i) => i + 1),
    });
    /** @type {Geometry["drops"]} */
    const drops = (indices) =>
      coordinates(indices.flatMap((i) => [[distances[i], i + 1], [0, i + 1], null]));
    return {
      native: false,
      points: hidden ? NOTHING : points,
      spots: NOTHING,
      line: NOTHING,
      shape: NOTHING,
      drops: hidden ? NOTHING : drops,
    };
  }

  /** @param {number} step @param {Numbers} _ @param {Visit | null} visit
   * @param {StageParts} drawn @returns {Drawing} */
  draw(step, _, visit, drawn) {
    const { model } = this;
    const geometry = this.geometry(step);
    const { box } = this.graph.axes;
    // Here a point's score is ‖w‖ times its place along the axis.
    const slope = drawn.line ? model.run.norms[step] : 0;
    const parts = slope ? splitBox([1, 0], box) : { ...UNSHADED, line: [] };
    const chances = chanceShading(model, [slope, 0], box);
    const line = (/** @type {Numbers} */ weights) => coordinates(splitBox(weights, box).line);
    return {
      still: [],
      under: [
        ...chances,
        ...marginBand(model, [slope, 0], { box, line }),
        ...classTraces(model, model.points.y, geometry.points),
        ...stepMarks(model, step, geometry, visit, drawn),
      ],
      plotted: [
        ...shading(chances.length ? UNSHADED : parts),
        { ...coordinates(parts.line), ...stroke(theme.text, 3.2) },
      ],
      over: [],
      words: this.words(step),
    };
  }

  /** @param {number} step */
  words(step) {
    const { distances, hidden } = this.at(step);
    if (hidden) return t("Rounding hides the distances, so they are not drawn.");
    const { x0, x1 } = this.graph.axes.box;
    const beyond = distances.filter((x) => x < x0 || x > x1).length;
    if (beyond) return t("Points outside this view: {count}", { count: beyond });
    return absence(this.model, step, true);
  }
}
