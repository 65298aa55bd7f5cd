// The update as an addition of vectors: the old w, the step laid at its tip, and the new w.

import { column, extent, largest, range } from "../lists.js";
import { arrowSum, namedArrow } from "../plot/arrows.js";
import { boxRound } from "../plot/shapes.js";
import { marginFor, Sketch } from "../plot/sketch.js";
import { pointer, stroke } from "../plot/styles.js";
import { roundUp } from "../plot/ticks.js";
import { exact, t } from "../text.js";
import { classColour, faded, theme } from "../theme.js";
import { arithmetic, BLANK } from "../ui/arithmetic.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";

/** @typedef {import("../model.js").Model} Model */

/** @param {number} step @param {Visit | null} visit */
const moves = (step, visit) => step > 0 && visit?.updated !== false;

/** The old w and the new, with at least two coordinates. @param {Model} model @param {number} step */
function tips(model, step, scale = 1) {
  const tip = (/** @type {number} */ k) =>
    range(Math.max(model.width, 2)).map((j) => (j < model.width ? scale * model.weights(k)[j] : 0));
  return [tip(Math.max(step - 1, 0)), tip(step)];
}

/** Two vectors in the plane that holds them both, with the first along its x axis.
 * @param {number[]} first @param {number[]} second */
function inTheirPlane(first, second) {
  const length = Math.hypot(...first);
  if (!length)
    return [
      [0, 0],
      [Math.hypot(...second), 0],
    ];
  const along = second.reduce((total, value, j) => total + value * first[j], 0) / length;
  const across = Math.hypot(...second.map((value, j) => value - (along * first[j]) / length));
  return [
    [length, 0],
    [along, across],
  ];
}

/** The old w, the step and the new w; or only w, if it has not moved.
 * @param {Model} model @param {number[][]} both @param {boolean} moved @returns {import("../plot/arrows.js").Arrow[]} */
function arrowsTo(model, [before, after], moved) {
  const origin = after.map(() => 0);
  if (!moved) return [{ from: origin, to: after, name: "w", colour: theme.text, maths: true }];
  return [
    { from: origin, to: before, name: t("old w"), colour: theme.muted },
    { from: before, to: after, name: model.notation.w_step, colour: theme.ring, maths: true },
    { from: origin, to: after, name: t("new w"), colour: theme.text },
  ];
}

/** @param {import("../plot/arrows.js").Arrow[]} arrows @param {number[]} pixel */
const named = (arrows, pixel) =>
  arrows.length > 1 ? arrowSum(arrows, pixel) : namedArrow(arrows[0], pixel);

/** Weights may be far longer or shorter than the points are. @param {Model} model @param {number} radius */
function scaleFor({ width, size, updates, run }, radius) {
  const ratio = largest(run.norms.subarray(0, updates + 1)) / radius;
  if (!radius || !ratio) return 1;
  // Only a flat view grows to take the arrows in, and less so round many points.
  const flatLimit = size > 12 ? 1.5 : 3.2;
  const limit = width > 2 ? 1 : flatLimit;
  if (ratio > limit) return 1 / roundUp(ratio / limit);
  return ratio < 0.45 ? roundUp(0.5 / ratio) : 1;
}

/** @extends {Picture<"vectors">} */
export class Vectors extends Picture {
  /** @type {(keyof StageParts)[]} */
  replaces = ["arrow"];
  working = new Working();
  closeUp = new Sketch(t("Vectors"), () => this.draw());
  effect = el("p", { "data-testid": "effect" });
  caveat = el("p", "pl-small");
  step = 0;
  moved = false;
  /** The length of the longest point. */
  radius = 0;
  /** How many times their length the arrows have on the stage. */
  scale = 1;
  /** Two corners of the room that the arrows take there. @type {number[][]} */
  corners = [];

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.working.root, this.closeUp.root, this.effect, this.caveat);
  }

  load() {
    const { model } = this;
    this.working.makeRoom(model.updates, (step) => this.lines(step, null));
    this.radius = largest(range(model.size).map((i) => Math.hypot(...model.point(i))));
    this.step = 0;
  }

  extend() {
    const { model } = this;
    const scale = model.width > 3 ? 1 : scaleFor(model, this.radius);
    const seen = model.table.floats.subarray(0, (model.updates + 1) * (model.width + 1));
    const ends = [0, 1].map((j) =>
      extent(j < model.width ? column(seen, model.width + 1, j) : [0]),
    );
    this.scale = scale;
    this.corners = [
      ends.map(([low]) => scale * Math.min(low, 0)),
      ends.map(([, high]) => scale * Math.max(high, 0)),
    ];
    const times = scale < 1 ? `1/${exact(Math.round(1 / scale))}` : exact(scale);
    const remarks = [
      model.width > 2 && t("The three arrows lie in one plane, which is drawn here face on."),
      scale !== 1 &&
        t("Among the points, the arrows are drawn at {times} × their length.", { times }),
    ];
    write(this.caveat, remarks.filter(Boolean).join(" "));
  }

  /** The heading, and the line for w. @param {number} step @param {Visit | null} visit */
  lines(step, visit) {
    const [heading, second, third] = arithmetic(this.model, step, visit);
    return [heading, step || visit ? third : second];
  }

  /** @param {number} step @param {Visit | null} visit */
  show(step, visit) {
    this.step = step;
    this.moved = moves(step, visit);
    this.working.show(this.lines(step, visit));
    write(this.effect, this.moved && !this.model.batch ? this.effectOf(step) : BLANK);
    this.draw();
  }

  /** @param {number} step */
  effectOf(step) {
    const { model } = this;
    const x = model.point(model.run.picks[step - 1]);
    return t("This point's {score} moves from {before} to {after}.", {
      score: model.notation.score,
      before: exact(model.score(step - 1, x)),
      after: exact(model.score(step, x)),
    });
  }

  draw() {
    const { model, closeUp } = this;
    const [before, after] = tips(model, this.step);
    const both = model.width > 2 ? inTheirPlane(before, after) : [before, after];
    const { x0, x1, y0, y1 } = boxRound([[0, 0], ...both], 0);
    const air = 0.22 * Math.max(x1 - x0, y1 - y0) || 1;
    const box = { x0: x0 - air, x1: x1 + air, y0: y0 - air / 2, y1: y1 + air / 2 };
    const axes = closeUp.begin([marginFor(box, 40), 6, 4, 22], box, true);
    if (!axes) return;
    closeUp.xAxis(axes, { title: model.width > 2 ? "" : "w₁" });
    if (model.width > 1) closeUp.yAxis(axes, { title: model.width > 2 ? "" : "w₂" });
    closeUp.paint(axes, named(arrowsTo(model, both, this.moved), axes.pixel));
  }

  /** @param {number} step @param {Geometry} geometry @param {Visit | null} visit */
  layers(step, { native, spots, pixel }, visit) {
    if (!native) return [];
    const { model } = this;
    const moved = moves(step, visit);
    const arrows = arrowsTo(model, tips(model, step, this.scale), moved);
    // In three dimensions the names would pile up, and the close-up has them in the same colours.
    const drawn = pixel
      ? named(arrows, pixel)
      : arrows.map(({ from, to, colour }) => ({ ...spots([from, to]), ...pointer(colour, 3.5) }));
    const layers = drawn.map((trace) => ({ ...trace, over: true }));
    if (!moved || model.batch) return layers;
    // The step is parallel to the point's own vector.
    const index = model.run.picks[step - 1];
    const colour = faded(classColour(model.points.y[index]), 0.9);
    return [{ ...spots([[0, 0, 0], model.point(index)]), ...stroke(colour, 2, "dot") }, ...layers];
  }

  framing() {
    return this.corners;
  }
}
