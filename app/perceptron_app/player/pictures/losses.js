// Five losses against m = y(w·x + b), with the points riding on the chosen one.

import { extent, range } from "../lists.js";
import { coordinates, cornersOf } from "../plot/shapes.js";
import { marginFor, Sketch } from "../plot/sketch.js";
import { area, classSymbol, dots, marker, ring, stroke } from "../plot/styles.js";
import { roundUp } from "../plot/ticks.js";
import { LOSSES, pointLosses } from "../scores/losses.js";
import { about, count, t } from "../text.js";
import { classColour, faded, theme } from "../theme.js";
import { button, el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";

const MOST_RIDERS = 1000;
const SURVEYED_STEPS = 8;
/** The curves differ between −3 and 3, so the axis never starts out shorter. */
const LEAST_REACH = 3;

/** @extends {Picture<"losses">} */
export class Losses extends Picture {
  choices = el("div", { class: "pl-curves", role: "group", "aria-label": t("Loss") });
  working = new Working({ headed: false });
  sketch = new Sketch(t("Five losses"), () => this.drawCurves());
  outside = el("span", { "data-testid": "outside" });
  /** @type {import("../plot/axes.js").Axes | null} */
  axes = null;
  /** @type {{ at(step: number): Float64Array }} */
  scores = { at: () => new Float64Array() };
  /** The points that are drawn. @type {number[]} */
  riders = [];
  /** How far the axis of m goes each way, before the user's zoom. */
  reach = LEAST_REACH;
  zoom = 1;
  step = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    const zoom = el(
      "div",
      "pl-zoom",
      button(t("Shorter axis"), () => this.zoomBy(1 / 2), "in"),
      button(t("Longer axis"), () => this.zoomBy(2), "out"),
    );
    const footer = el("div", "pl-ends pl-small pl-centred", this.outside, zoom);
    host.root.append(this.choices, this.working.root, this.sketch.root, footer);
  }

  get chosen() {
    const key = this.host.choices().curve ?? this.data.running;
    return this.data.curves.find((curve) => curve.key === key) ?? this.data.curves[0];
  }

  load() {
    const { model, data, choices } = this;
    if (!choices.children.length)
      for (const { key, name } of data.curves)
        choices.append(button(name, () => this.host.choose("curve", key)));
    for (const [i, choice] of [...choices.children].entries())
      choice.setAttribute("aria-pressed", String(data.curves[i] === this.chosen));
    const every = Math.ceil(model.size / MOST_RIDERS);
    this.riders = range(model.size).filter((index) => index % every === 0);
    this.scores = model.scoresAt(model.points.X);
    this.reach = LEAST_REACH;
    this.step = 0;
  }

  /** One axis for the whole run, which takes in at least half the points. */
  extend() {
    const { model, riders } = this;
    const steps = range(SURVEYED_STEPS, 1).map((i) =>
      Math.round((i * model.updates) / SURVEYED_STEPS),
    );
    const sizes = [...new Set(steps)].flatMap((step) => {
      const scores = this.scores.at(step);
      return riders.map((index) => Math.abs(scores[index]) || 0);
    });
    const most = Float64Array.from(sizes).sort()[Math.floor(sizes.length / 2)];
    const wanted = Math.max(most, 1.5 * this.data.mu);
    if (wanted > this.reach) this.reach = roundUp(wanted);
    this.drawCurves();
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.zoom = Math.max(1 / this.reach, Math.min(this.zoom * factor, 1024));
    this.drawCurves();
  }

  /** @param {LossCurve["key"]} key @param {number} reach @returns {Trace} */
  curve(key, reach) {
    const { mu } = this.data;
    const even = range(201, -100).map((i) => (i * reach) / 100);
    const corners = [0, 1e-9 * reach, mu].filter((m) => m < reach);
    const x = [...even, ...corners].sort((a, b) => a - b);
    return { x, y: x.map((m) => LOSSES[key](m, mu)) };
  }

  drawCurves() {
    const { sketch, data, chosen } = this;
    const reach = this.reach * this.zoom;
    const [, top] = extent([LEAST_REACH, ...this.curve(chosen.key, reach).y]);
    const box = { x0: -1.1 * reach, x1: 1.1 * reach, y0: -0.13 * top, y1: 1.13 * top };
    this.axes = sketch.begin([marginFor(box, 30), 6, 4, 44], box);
    if (!this.axes) return;
    sketch.xAxis(this.axes);
    sketch.yAxis(this.axes);
    sketch.caption(this.axes, data.axis, true);
    const others = data.curves.filter((curve) => curve !== chosen);
    sketch.paint(this.axes, [
      { ...coordinates(cornersOf({ ...box, x1: 0 })), ...area(theme.wrong, 0.06) },
      ...others.map(({ key }) => ({
        ...this.curve(key, reach),
        ...stroke(faded(theme.muted, 0.4), 1.3),
      })),
      { ...this.curve(chosen.key, reach), ...stroke(theme.text, 3) },
    ]);
    this.show(this.step);
  }

  /** @param {number} step */
  show(step) {
    const { model, axes, chosen } = this;
    this.step = step;
    const scores = this.scores.at(step);
    const { margins, costs, total } = pointLosses(model, scores, step, chosen.key, this.data.mu);
    const sum = Number.isNaN(total)
      ? { words: t("Rounding hides the score here.") }
      : { words: t("Over all points"), formula: `Σ ${about(total)}` };
    this.working.show([
      { words: chosen.name, formula: chosen.formula },
      sum,
      { words: chosen.remark },
    ]);
    if (!axes) return;

    const reach = this.reach * this.zoom;
    const inView = (/** @type {number} */ m) => !(Math.abs(m) > reach);
    /** A point beyond the axis waits at its end. @param {number} index */
    const spotOf = (index) => {
      if (inView(margins[index])) return [margins[index], costs[index]];
      const end = Math.sign(margins[index]) * reach;
      return [end, LOSSES[chosen.key](end, this.data.mu)];
    };
    const place = (/** @type {number[]} */ indices) => coordinates(indices.map(spotOf));
    const classes = [1, -1].flatMap((label) => {
      const members = this.riders.filter((index) => model.points.y[index] === label);
      const hollow = marker(`${classSymbol(label)}-open`, classColour(label), 12, 2);
      return [
        { ...place(members.filter((i) => inView(margins[i]))), ...dots(label, this.riders.length) },
        { ...place(members.filter((i) => !inView(margins[i]))), ...hollow },
      ];
    });
    const used = model.batch ? [] : model.used(step).filter((index) => index >= 0);
    this.sketch.paintOver(axes, [...classes, { ...place(used), ...ring(theme.ring, model.size) }]);
    const beyond = this.riders.filter((index) => !inView(margins[index])).length;
    const remarks = [
      this.riders.length < model.size &&
        t("{count} points are drawn.", { count: count(this.riders.length) }),
      beyond && t("Beyond the axis, hollow: {count}", { count: count(beyond) }),
    ];
    write(this.outside, remarks.filter(Boolean).join(" "));
  }
}
