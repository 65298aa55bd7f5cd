// The stage for one or two features: the points where they are, and the line or curve among them.

import { convex, coordinates, splitBox } from "../plot/shapes.js";
import { stroke } from "../plot/styles.js";
import { t } from "../text.js";
import { theme } from "../theme.js";
import { dataRanges } from "./framing.js";
import {
  absence,
  classTraces,
  perpendiculars,
  placer,
  shading,
  stepMarks,
  testTraces,
  UNSHADED,
} from "./marks.js";
import { Regions } from "./regions.js";
import { bookLine, chanceShading, marginBand } from "./rules.js";
import { wArrow } from "./w-arrow.js";

/**
 * @typedef {import("../model.js").Model} Model
 * @typedef {{ plotted: Trace[], painted: Trace[], words: string }} Boundary
 */

const PLOTLY_POINTS = 50; // more go on a canvas, since Plotly could not keep up with a drag
const NO_BOUNDARY = { plotted: [], painted: [], words: "" };

export class FeatureView {
  /** @type {Regions | null} */
  regions = null;
  /** How many points are drawn. */
  count = 0;
  /** The points, if Plotly draws them. @type {Trace[]} */
  points = [];
  /** @type {Trace[]} */
  still = [];

  /** @param {Model} model @param {import("./graph.js").Graph} graph */
  constructor(model, graph) {
    this.model = model;
    this.graph = graph;
    this.titles = [model.points.axes[0], model.points.axes[1] ?? null];
    this.preview(model.points);
  }

  /** Shows these points, which may have edits that Python has not yet answered.
   * @param {{ X: Numbers, y: Numbers }} dots */
  preview({ X, y }) {
    const { model } = this;
    const points = classTraces(model, y, placer(X, model.width));
    const few = model.size <= PLOTLY_POINTS;
    this.count = y.length;
    this.points = few ? points : [];
    this.still = [...testTraces(model), ...(few ? [] : points)];
  }

  fit() {
    const { ranges, equal } = dataRanges(this.model);
    const [x0, x1] = ranges[0];
    const sliver = (x1 - x0) / 99; // one feature has no height of its own
    const [y0, y1] = ranges[1] ?? [-sliver, sliver];
    this.graph.equal = equal;
    return { x0, x1, y0, y1 };
  }

  /** @param {number} step @returns {Geometry} */
  geometry(step) {
    const { model } = this;
    const { box, pixel } = this.graph.axes;
    const pointAt = (/** @type {number} */ index) => model.point(index);
    return {
      native: true,
      box,
      pixel,
      points: placer(model.points.X, model.width),
      spots: coordinates,
      line: (weights) => coordinates(weights.length ? splitBox(weights, box).line : []),
      shape: (corners, colour) => convex(corners, model.width, colour),
      drops: (indices) => coordinates(perpendiculars(model, step, indices.map(pointAt))),
    };
  }

  /** @param {number} step @param {Numbers} weights where the line is now, which may be mid-glide
   * @param {Visit | null} visit @param {StageParts} drawn @returns {Drawing} */
  draw(step, weights, visit, drawn) {
    const { model } = this;
    /** @type {Boundary} */
    let boundary = NO_BOUNDARY;
    if (drawn.line)
      boundary = model.linear
        ? this.straight(step, weights, visit, drawn)
        : this.curved(step, drawn);
    const { plotted, painted, words } = boundary;
    const marks = stepMarks(model, step, this.geometry(step), visit, drawn);
    return {
      still: this.still,
      under: [...painted, ...marks],
      plotted: [...plotted, ...this.points],
      over: [],
      words,
    };
  }

  /** Whether every score is 0. @param {number} step */
  undecided(step) {
    const { norms, biases } = this.model.run;
    return norms[step] === 0 && !biases[step];
  }

  /** @param {number} step @param {Numbers} weights @param {Visit | null} visit @param {StageParts} drawn @returns {Boundary} */
  straight(step, weights, visit, drawn) {
    const { model, graph } = this;
    const { box } = graph.axes;
    const undecided = this.undecided(step);
    const parts = splitBox(undecided ? [model.predicted(0)] : weights, box);
    // Where a score of 0 is a mistake for both classes, shading either side would say otherwise.
    const bare = !model.size || (undecided && model.settings.tie === "mistake");
    const moved = drawn.update && step > 0 && visit?.updated !== false;
    const before = moved ? splitBox(model.weights(step - 1), box).line : [];
    const visible = parts.line.length > 0;
    const geometry = this.geometry(step);
    const chances = chanceShading(model, weights, box);
    // On unequal axes w would not look perpendicular to the line.
    const arrow =
      drawn.arrow && visible && graph.equal ? wArrow(model, step, weights, graph.axes) : [];
    return {
      plotted: [
        ...shading(bare || chances.length ? UNSHADED : parts),
        { ...coordinates(before), ...stroke(theme.muted, 2, "dash") },
        { ...coordinates(parts.line), ...stroke(theme.text, 3.2) },
      ],
      painted: [
        ...chances,
        ...marginBand(model, weights, geometry),
        ...bookLine(model, step, geometry),
        ...arrow,
      ],
      words: absence(model, step, visible),
    };
  }

  /** @param {number} step @param {StageParts} drawn @returns {Boundary} */
  curved(step, drawn) {
    const { model } = this;
    const { box } = this.graph.axes;
    if (this.regions?.box !== box) this.regions = new Regions(model, box);
    const { grid } = this.regions;
    const previous = drawn.update && step > 0 && this.regions.at(step - 1);
    const values = this.regions.at(step);
    if (!values)
      return { ...NO_BOUNDARY, words: t("Rounding hides the boundary, so it is not drawn.") };
    const boundary = grid.boundary(values);
    const before = previous ? grid.boundary(previous, true) : [];
    const painted = [
      ...shading(this.undecided(step) ? UNSHADED : grid.sides(values)),
      { ...coordinates(before), ...stroke(theme.muted, 2) },
      { ...coordinates(boundary), ...stroke(theme.text, 3) },
    ];
    return { plotted: [], painted, words: absence(model, step, boundary.length > 0) };
  }
}
