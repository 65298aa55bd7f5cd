// The cone of solutions, stretched until it fills the view. Its axes mean nothing, and are not drawn.

import { largest, rowsOf } from "../lists.js";
import { boxRound, convex, cornersOf } from "../plot/shapes.js";
import { t } from "../text.js";
import { theme } from "../theme.js";
import { write } from "../ui/dom.js";
import { MOST_WALLS, WeightsPicture } from "../ui/weights-picture.js";

/** @extends {WeightsPicture<"cone">} */
export class Cone extends WeightsPicture {
  /** With three weights the view is a cut across the cone, which does not pass through its tip. */
  get hasOrigin() {
    return this.data.axes.length === 2;
  }

  /** @param {number} step */
  spotAt(step) {
    return [...this.data.path.subarray(2 * step, 2 * step + 2)];
  }

  /** @param {number} index */
  wallOf(index) {
    return this.data.walls.subarray(3 * index, 3 * index + 3);
  }

  load() {
    super.load();
    this.showKey({ solutions: true, flat: true });
    const upright = t("The cone is turned upright and stretched sideways.");
    const cut = t("A cut across the cone, stretched. Only ŵ's direction is shown.");
    write(this.caveat, this.hasOrigin ? upright : cut);
  }

  extend() {
    this.drawFlat();
  }

  drawFlat() {
    const { sketch, hasOrigin } = this;
    const { path, corners, tight } = this.data;
    const seen = rowsOf(path.subarray(0, 2 * (this.model.updates + 1)), 2);
    const size = hasOrigin ? largest(seen.map(([, height]) => height)) || 1 : 1;
    const near = seen.filter((spot) => spot.every((value) => Math.abs(value) < 2.5 * size));
    const cone = hasOrigin
      ? { x0: -size, x1: size, y0: 0, y1: size }
      : { x0: -0.8, x1: 0.8, y0: -0.8, y1: 0.8 };
    this.axes = sketch.begin([0, 0, 0, 0], boxRound([...cornersOf(cone), ...near], 0.1));
    if (!this.axes) return;
    const walls = this.walls(tight.subarray(0, MOST_WALLS), this.axes.box);
    sketch.paint(this.axes, [convex(corners, 2, theme.good), ...walls]);
    this.drawStep();
  }
}
