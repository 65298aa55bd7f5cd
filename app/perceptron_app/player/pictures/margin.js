// R as a circle and γ as a band: seen along ŵ_opt in the lens, and among the points on the stage.

import { circle, closed, coordinates, cornersOf, foot, measure } from "../plot/shapes.js";
import { Sketch } from "../plot/sketch.js";
import { area, dots, labelled, marker, pointer, ring, stroke, words } from "../plot/styles.js";
import { band, bestLine, landmarks } from "../stage/layers.js";
import { t } from "../text.js";
import { theme } from "../theme.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";

const ORIGIN = [0, 0];
const SYMBOL = { size: 17, maths: true };

/** @param {number[]} from @param {number[]} to @param {string} position */
const gapBetween = (from, to, position) =>
  measure(from, to, theme.good, "γ", { position, maths: true });

/** @extends {Picture<"margin">} */
export class Margin extends Picture {
  working = new Working({ headed: false });
  sketch = new Sketch(t("R and γ"), () => this.drawSideView());
  caveat = el("p", "pl-small");
  /** @type {import("../plot/axes.js").Axes | null} */
  axes = null;
  step = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.working.root, this.sketch.root, this.caveat);
  }

  load() {
    this.working.show(this.data.definitions);
    write(this.caveat, this.data.caveat);
    this.step = 0;
    this.drawSideView();
  }

  /** Where a point is in the side view. @param {number} index */
  spot(index) {
    return [this.data.along[index], this.data.across[index]];
  }

  /** @param {number[]} indices */
  place(indices) {
    return coordinates(indices.map((index) => this.spot(index)));
  }

  drawSideView() {
    const { model, sketch } = this;
    const { R, gamma, farthest } = this.data;
    // Below the half circle there is room for two labelled measures.
    const box = { x0: -1.06 * R, x1: 1.06 * R, y0: -0.34 * R, y1: 1.16 * R };
    this.axes = sketch.begin([0, 0, 0, 0], box, true);
    if (!this.axes) return;
    const top = 1.06 * R;
    const below = -10 * this.axes.pixel[1] * theme.zoom;
    const strip = cornersOf({ x0: -gamma, x1: gamma, y0: 0, y1: top });
    const far = this.spot(farthest);
    const direction = words([t("along ŵₒₚₜ")], { position: "bottom center", colour: theme.good });
    sketch.paint(this.axes, [
      {
        ...coordinates(closed(circle(R, 0.5))),
        ...area(theme.muted, 0.07),
        ...stroke(theme.muted, 2),
      },
      { ...coordinates(strip), ...area(theme.good, 0.22) },
      { x: [0, 0], y: [0, top], ...stroke(theme.good, 2, "dot") },
      { x: [0.45 * R, R], y: [below, below], ...pointer(theme.good, 2) },
      { x: [0.72 * R], y: [below], ...direction },
      { ...coordinates([ORIGIN, far]), ...stroke(theme.muted, 3) },
      // Every point is inside the circle, so there is room for the name outside it.
      { ...coordinates([far]), ...labelled(marker("circle", "transparent", 22), ["R"], SYMBOL) },
      ...gapBetween([0, below], [gamma, below], "bottom center"),
      ...[1, -1].map((label) => ({
        ...this.place(model.members(label)),
        ...dots(label, 2 * model.size),
      })),
    ]);
    this.show(this.step);
  }

  /** @param {number} step */
  show(step) {
    const { model, axes } = this;
    this.step = step;
    const used = { ...this.place(model.used(step)), ...ring(theme.ring, 2 * model.size) };
    if (axes) this.sketch.paintOver(axes, [used]);
  }

  /** @param {number} _ @param {Geometry} geometry */
  layers(_, geometry) {
    const { model, data } = this;
    const { box, pixel } = geometry;
    const { optimal, gamma } = data;
    if (!box || !pixel || !optimal) return landmarks(model, data, geometry);
    const gap = band(optimal, gamma, geometry, theme.good);
    const circlesAreRound = Math.abs(pixel[0] / pixel[1] - 1) < 1e-6;
    if (!data.onStage || !circlesAreRound) return [...gap, ...landmarks(model, data, geometry)];

    const near = [...model.point(data.support[0])];
    const far = [...model.point(data.farthest)];
    const position = far[0] * far[1] > 0 ? "bottom right" : "top right";
    const lengths = [
      ...measure(ORIGIN, far, theme.muted, "R", { position, colour: theme.text, maths: true }),
      ...gapBetween(
        near,
        foot(optimal, near),
        optimal[0] * optimal[1] > 0 ? "top left" : "bottom left",
      ),
    ];
    return [
      { ...coordinates(circle(data.R)), ...stroke(theme.muted, 2) },
      ...gap,
      ...bestLine(optimal, geometry),
      ...lengths.map((trace) => ({ ...trace, over: trace.mode === "text" })),
    ];
  }

  framing() {
    const { R, onStage } = this.data;
    return onStage ? cornersOf({ x0: -R, x1: R, y0: -R, y1: R }) : [];
  }
}
