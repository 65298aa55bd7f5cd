// One point's functional and geometric margins, as the two sides of a triangle under the score's slope.

import { extent } from "../lists.js";
import { coordinates, measure, splitBox } from "../plot/shapes.js";
import { marginFor, Sketch } from "../plot/sketch.js";
import { dots, stroke } from "../plot/styles.js";
import { TINY } from "../scores/faint.js";
import { rings, shading } from "../stage/marks.js";
import { about, brief, isBrief, t } from "../text.js";
import { theme } from "../theme.js";
import { BLANK, pointHeading, scoreText } from "../ui/arithmetic.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { PointChooser } from "../ui/point-chooser.js";
import { Working } from "../ui/readout.js";

const MOST_TIMES = 3;

/** @extends {Picture<"distance">} */
export class Distance extends Picture {
  working = new Working();
  sketch = new Sketch(t("Two distances"), () => this.draw());
  chooser = new PointChooser(this.host);
  slider = el("input", { type: "range", min: 0.5, max: MOST_TIMES, step: 0.5, value: 1 });
  caption = el("span");
  factor = el("strong");
  /** The point on show: its label, its score, and ‖w‖ at this step. */
  found = { y: 1, score: 0, norm: 0 };

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.slider.addEventListener("input", host.redraw);
    const knob = el("label", "pl-knob", this.caption, this.slider, this.factor);
    const controls = el("div", "pl-toggles", knob, this.chooser.root);
    host.root.append(this.working.root, this.sketch.root, controls);
  }

  load() {
    write(this.caption, t("w and {b} times", { b: this.model.notation.symbols.b }));
    this.chooser.load(this.model.size);
  }

  /** @param {number} step */
  pointAt(step) {
    return this.chooser.index ?? this.model.used(step)[0] ?? 0;
  }

  /** @param {number} step */
  show(step) {
    const { model } = this;
    const index = this.pointAt(step);
    const score = model.score(step, model.point(index));
    this.found = { y: model.points.y[index], score, norm: model.run.norms[step] };
    this.working.show([pointHeading(model, index), ...this.margins()]);
    write(this.factor, this.slider.valueAsNumber.toFixed(1));
    this.draw();
  }

  /** @returns {Line[]} */
  margins() {
    const { model } = this;
    const { y, score, norm } = this.found;
    if (Number.isNaN(score)) return [{ words: t("Rounding hides the score here.") }, BLANK];
    const times = this.slider.valueAsNumber;
    const margin = Number((times * y * score).toPrecision(15));
    const functional = {
      words: t("Functional"),
      formula: `${model.notation.margin} ${scoreText(model, margin)}`,
    };
    if (norm === 0)
      return [functional, { words: t("w = 0, so there is no line to measure from.") }];
    if (!(norm > 0)) return [functional, { words: t("Rounding hides ‖w‖ here.") }];
    if (this.tooSmall) return [functional, { words: t("Geometric"), formula: "≈ 0" }];
    const length = times * norm;
    const quotient = `${brief(margin)} / ‖w‖ ${isBrief(length) ? "=" : "≈"} ${brief(margin)} / ${brief(length)}`;
    return [
      functional,
      { words: t("Geometric"), formula: `${quotient} ${about(margin / length)}` },
    ];
  }

  /** Whether the score is not 0, but too small for a float. */
  get tooSmall() {
    return this.found.score !== 0 && Math.abs(this.found.score) <= TINY;
  }

  draw() {
    const { sketch } = this;
    const { y, score, norm } = this.found;
    const times = this.slider.valueAsNumber;
    const distance = this.tooSmall ? 0 : score / norm;
    // The view does not depend on the factor, so the slope is seen to tilt while the base stays.
    const base = distance || 1;
    const [x0, x1] = extent([-0.7 * base, 1.7 * base]);
    const [y0, y1] = extent([-norm * base, 1.1 * MOST_TIMES * norm * base]);
    const axes = sketch.begin([marginFor({ y0, y1 }, 46), 6, 4, 42], { x0, x1, y0, y1 });
    if (!axes || !Number.isFinite(distance)) return;
    sketch.xAxis(axes);
    sketch.yAxis(axes, { title: this.model.notation.score });
    sketch.caption(axes, this.data.axis);

    const sides = splitBox([1, 0], axes.box);
    const corner = [distance, 0];
    const spot = [distance, times * norm * distance];
    const triangle = [
      ...measure([0, 0], corner, theme.ring, t("geometric"), {
        position: distance > 0 ? "bottom center" : "top center",
      }),
      ...measure(corner, spot, theme.text, t("functional"), {
        position: distance > 0 ? "middle right" : "middle left",
      }),
    ];
    sketch.paint(axes, [
      ...shading(sides),
      { ...coordinates(sides.line), ...stroke(theme.text, 3) },
      { x: [x0, x1], y: [times * norm * x0, times * norm * x1], ...stroke(theme.muted, 2) },
      ...(distance ? triangle : []),
      { ...coordinates([spot]), ...dots(y, 1) },
    ]);
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    const { model } = this;
    const point = [this.pointAt(step)];
    return [
      { ...geometry.drops(point), ...stroke(theme.ring, 4) },
      { ...rings(model, point, geometry, theme.text), over: model.batch },
    ];
  }
}
