// The points lifted into three dimensions, where a plane can do what no line can.

import { column, extent, largest, range } from "../lists.js";
import { Grid } from "../plot/grid.js";
import { coordinates } from "../plot/shapes.js";
import { Space, sheet } from "../plot/space.js";
import { stroke, wrongMark } from "../plot/styles.js";
import { roundUp } from "../plot/ticks.js";
import { classTraces, rings } from "../stage/marks.js";
import { stems } from "../stage/solid.js";
import { t } from "../text.js";
import { faded, theme } from "../theme.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";

const WIRES = 11;
const KNOTS = 41;
const LEVEL = [0, 0, 1, 0];

/** @param {ThirdFeature} third @param {number[]} spot */
const heightOf = ({ feature }, [x1, x2]) => (feature === "product" ? x1 * x2 : x1 * x1 + x2 * x2);

/** A range with some air. @param {Iterable<number>} values */
function airy(values) {
  const [low, high] = extent(values);
  const air = 0.12 * (high - low) || 1;
  return [low - air, high + air];
}

/** The spots of a wire net over the floor, wire after wire. @param {number[][]} ranges */
function netOver([xs, ys]) {
  /** @param {number[]} ends @param {number} i @param {number} count */
  const at = ([low, high], i, count) => low + ((high - low) * i) / (count - 1);
  return range(WIRES).flatMap((wire) => [
    ...range(KNOTS).map((knot) => [at(xs, wire, WIRES), at(ys, knot, KNOTS)]),
    ...range(KNOTS).map((knot) => [at(xs, knot, KNOTS), at(ys, wire, WIRES)]),
  ]);
}

/** @extends {Picture<"lift">} */
export class Lift extends Picture {
  caption = el("p", { "data-testid": "lift" });
  space = new Space();
  amount = el("input", { type: "range", min: 0, max: 1, step: 0.02, value: 1 });
  /** The ranges of the two features. @type {number[][]} */
  floor = [];
  /** @type {number[][]} */
  net = [];
  /** Under a kernel, the scores of the points and of the net. @type {{ at(step: number): Float64Array }[]} */
  scores = [];
  /** Where the plane cuts the surface, seen from above. @type {{ box: Box, trace: Trace } | null} */
  cut = null;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.amount.addEventListener("input", host.redraw);
    const knob = el("label", "pl-knob pl-long", t("Flat"), this.amount, t("Lifted"));
    host.root.append(this.caption, this.space.root, knob);
  }

  load() {
    const { model, space } = this;
    this.cut = null;
    this.floor = [0, 1].map((j) => airy(column(model.points.X, 2, j)));
    this.net = netOver(this.floor);
    const tables = [model.points.X, Float64Array.from(this.net.flat())];
    this.scores = this.data.third ? [] : tables.map((spots) => model.scoresAt(spots));
    const { span, plane } = this.sceneAt(0);
    write(this.caption, this.data.caption);
    space.measure();
    space.frame([...this.floor, span], [], false);
    space.face(plane);
  }

  /** The points' and the net's heights, the plane, and the range of heights in view. @param {number} step */
  sceneAt(step) {
    const { third } = this.data;
    if (third) {
      const { heights, plane } = third;
      const surface = this.net.map((spot) => heightOf(third, spot));
      return { heights, surface, plane, span: airy([0, ...extent(heights)]) };
    }
    const [heights, surface] = this.scores.map((scores) => scores.at(step));
    const most = 1.15 * roundUp(largest(heights) || 1);
    return { heights, surface, plane: LEVEL, span: [-most, most] };
  }

  /** @param {number} step */
  show(step) {
    const { model, space, data } = this;
    const { heights, surface, plane, span } = this.sceneAt(step);
    const [lowest, highest] = span;
    const share = this.amount.valueAsNumber;
    // A few scores that rounding hides are all but 0 beside the others.
    const hidden = heights.filter(Number.isNaN).length > model.size / 2;
    write(
      this.caption,
      hidden ? t("Rounding hides the scores, so the points lie flat.") : data.caption,
    );
    /** @type {Geometry["points"]} */
    const points = (indices) =>
      coordinates(
        indices.map((i) => [...model.point(i), share * (heights[i] || 0)]),
        3,
      );
    const wires = this.net.flatMap((spot, i) => {
      const inView = surface[i] >= lowest && surface[i] <= highest;
      const knot = inView ? [...spot, share * surface[i]] : null;
      return i % KNOTS ? [knot] : [null, knot];
    });
    space.frame([...this.floor, span], [...model.points.axes, data.axis], false);
    space.plot([
      { ...coordinates(wires, 3), ...stroke(faded(theme.muted, 0.3), 1) },
      stems(points(range(model.size)), data.third ? lowest : 0),
      ...classTraces(model, model.points.y, points),
      ...(plane && share ? [this.sheetOf(plane, share)] : []),
      // The flat line's mistakes are not those of a third feature's plane.
      { ...points(data.third ? [] : model.wrong(step)), ...wrongMark(model.size) },
      rings(model, model.batch ? [] : model.used(step), { points }, theme.ring),
    ]);
  }

  /** The plane, flattened as far as the points are. @param {Numbers} plane @param {number} share */
  sheetOf([w1, w2, w3, b], share) {
    const colour = this.data.third ? theme.good : theme.muted;
    return sheet([share * w1, share * w2, w3, share * b], this.space.ranges, colour, 0.25);
  }

  /** @param {number} _ @param {Geometry} geometry */
  layers(_, { box }) {
    const { third } = this.data;
    if (!box || !third?.plane) return [];
    if (this.cut?.box !== box) {
      const [w1, w2, w3, b] = third.plane;
      const grid = new Grid(box);
      const values = grid.spots.map(
        ([x1, x2]) => w1 * x1 + w2 * x2 + w3 * heightOf(third, [x1, x2]) + b,
      );
      this.cut = {
        box,
        trace: { ...coordinates(grid.boundary(values)), ...stroke(theme.good, 3) },
      };
    }
    return [this.cut.trace];
  }
}
