// The whole of weight space: flat for two weights, and a scene that can be turned for three.

import { column, extent, highest, largest, range, rowsOf } from "../lists.js";
import { centre, convex, coordinates } from "../plot/shapes.js";
import { marginFor } from "../plot/sketch.js";
import { Space, sheet } from "../plot/space.js";
import { labelled, marker, stroke } from "../plot/styles.js";
import { t } from "../text.js";
import { classColour, faded, theme } from "../theme.js";
import { write } from "../ui/dom.js";
import { MOST_WALLS, WeightsPicture } from "../ui/weights-picture.js";

const ORIGIN = [0, 0, 0];

/** @extends {WeightsPicture<"space">} */
export class WholeSpace extends WeightsPicture {
  space = new Space();
  /** The range of each weight so far, with the origin. @type {number[][]} */
  ends = [];
  /** The cone in three dimensions. @type {Trace[]} */
  cone = [];

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.sketch.root.after(this.space.root);
  }

  get flat() {
    return this.data.axes.length === 2;
  }

  load() {
    super.load();
    const { flat, space } = this;
    this.sketch.root.hidden = !flat;
    space.root.hidden = flat;
    this.showKey({ solutions: Boolean(this.data.cone), flat });
    const some = t("The constraints of the {most} most used points are drawn.", {
      most: MOST_WALLS,
    });
    write(this.caveat, flat && this.model.size > MOST_WALLS ? some : "");
    if (flat) return;
    space.measure();
    space.equal = true;
    space.face(this.data.cone ? centre(rowsOf(this.data.cone, 3)) : null);
  }

  extend() {
    const { table, updates, width, hidesLater } = this.model;
    const seen = table.floats.subarray(0, (updates + 1) * (width + 1));
    this.ends = this.data.axes.map((_, j) => extent([0, ...extent(column(seen, width + 1, j))]));
    if (hidesLater) {
      // The view then grows only now and again, rather than at every step.
      const rounded = 1.5 ** Math.ceil(Math.log(this.furthest) / Math.log(1.5));
      this.ends = this.ends.map(() => [-rounded, rounded]);
    }
    if (this.flat) this.drawFlat();
    else this.frameSolid();
  }

  get furthest() {
    return largest(this.ends.flat()) || 1;
  }

  drawFlat() {
    const { model, sketch, data } = this;
    const air = this.furthest / 4;
    const [[x0, x1], [y0, y1]] = this.ends.map(([low, high]) => [low - air, high + air]);
    this.axes = sketch.begin([marginFor({ y0, y1 }, 40), 6, 4, 22], { x0, x1, y0, y1 }, true);
    if (!this.axes) return;
    const { box } = this.axes;
    const beyond = 1.1 * largest(Object.values(box));
    const corners = data.cone?.map((value) => value * beyond);
    const many = model.size > MOST_WALLS;
    const walled = many ? highest(model.hits(model.updates), MOST_WALLS) : range(model.size);
    sketch.xAxis(this.axes, { title: data.axes[0] });
    sketch.yAxis(this.axes, { title: data.axes[1] });
    const solutions = corners ? [convex(corners, 2, theme.good)] : [];
    sketch.paint(this.axes, [...solutions, ...this.walls(walled, box)]);
    this.drawStep();
  }

  frameSolid() {
    const { furthest, data } = this;
    const corners = rowsOf(data.cone?.map((value) => 1.15 * furthest * value) ?? [], 3);
    const ranges = this.ends.map((ends, j) => {
      const [low, high] = extent([...ends, ...corners.map((corner) => corner[j])]);
      const air = Math.max(0.04 * furthest, (0.6 * furthest - (high - low)) / 2);
      return [low - air, high + air];
    });
    this.space.frame(ranges, data.axes);
    const edges = corners.flatMap((corner) => [ORIGIN, corner, null]);
    const tip = labelled(marker("circle", theme.good, 7), ["0"], { position: "top left" });
    const cone = [
      convex(corners.flat(), 3, theme.good),
      { ...coordinates(edges, 3), ...stroke(faded(theme.good, 0.5), 1) },
      { ...coordinates([ORIGIN], 3), ...tip },
    ];
    this.cone = corners.length ? cone : [];
  }

  drawStep() {
    if (this.flat) {
      super.drawStep();
      return;
    }
    const { space, wallInUse } = this;
    const traces = [...this.cone, ...this.path()];
    if (wallInUse !== null) {
      const colour = classColour(this.model.points.y[wallInUse]);
      traces.unshift(sheet(this.wallOf(wallInUse), space.ranges, colour, 0.1));
    }
    space.plot(traces);
  }
}
