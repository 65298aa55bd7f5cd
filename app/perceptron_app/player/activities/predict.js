// A probe for any spot, and the training and test errors against k.

import { pocketCaveat } from "../pictures/pocket.js";
import { StepChart } from "../plot/step-chart.js";
import { labelled, marker, stroke } from "../plot/styles.js";
import { TINY } from "../scores/faint.js";
import { keptMistakes } from "../scores/kept.js";
import { newGesture } from "../session/pending.js";
import { perpendiculars } from "../stage/marks.js";
import { rounded, t, vector } from "../text.js";
import { classColour, theme } from "../theme.js";
import { scoreText } from "../ui/arithmetic.js";
import { el, numberForm, write } from "../ui/dom.js";
import { DrawnProbe } from "../ui/drawn-probe.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";

/** @returns {Record<string, { name: string, colour: string, width: number }>} */
const kinds = () => ({
  last: { name: t("Last weights"), colour: theme.muted, width: 1.2 },
  pocket: { name: t("Pocket"), colour: theme.good, width: 2 },
  averaged: { name: t("Averaged"), colour: theme.ring, width: 2 },
});

/** A heading that is also a key to the chart. @param {string} text @param {string} line */
const keyed = (text, line) =>
  el("th", {}, el("span", { style: `border-bottom: 3px ${line}` }, text));

/** The training set or the test set: a row of the table, and its curves. */
class ErrorRow {
  /** @param {string} name @param {{ X: Float64Array, y: Int8Array }} points
   * @param {Record<string, Int32Array>} curves @param {boolean} dotted */
  constructor(name, points, curves, dotted) {
    this.points = points;
    this.curves = curves;
    this.cells = Object.keys(curves).map(() => el("td"));
    this.root = el("tr", {}, keyed(name, dotted ? "dotted" : "solid"), ...this.cells);
    this.series = Object.entries(curves).map(([kind, counts]) => ({
      ...kinds()[kind],
      values: Float64Array.from(counts, (count) => this.percent(count)),
      dash: dotted ? "dot" : undefined,
    }));
  }

  /** @param {number} count */
  percent(count) {
    return (100 * count) / this.points.y.length;
  }
}

/** @extends {Picture<"predict">} */
export class Predict extends Picture {
  formHolder = el("div", "pl-adder");
  working = new Working();
  drawn = new DrawnProbe(this.host);
  table = el("table", { class: "pl-errors", "data-testid": "errors" });
  chart = new StepChart(t("Training error"), this.host.jump, Infinity);
  caveat = el("p", "pl-small");
  /** The features that the form has fields for. */
  features = "";
  /** @type {ErrorRow[]} */
  rows = [];

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(
      this.formHolder,
      this.working.root,
      this.drawn.root,
      this.table,
      this.chart.root,
      this.caveat,
    );
  }

  /** @param {(number | string)[]} values @param {number} [gesture] */
  probe(values, gesture) {
    this.host.server?.send({ kind: "act", lens: "predict", action: "probe", values, gesture });
  }

  load() {
    const { points, test } = this.model;
    const { data } = this;
    const { pixels } = points;
    this.drawn.root.hidden = !pixels;
    this.formHolder.hidden = Boolean(pixels) || !this.host.server;
    this.working.root.hidden = Boolean(pixels) || !data.probe;
    if (pixels) this.drawn.load(pixels, data.probe);
    else this.loadForm();
    this.rows = [new ErrorRow(t("Training error"), points, data.training, Boolean(data.test))];
    if (data.test) this.rows.push(new ErrorRow(t("Test error"), test, data.test, false));
    const head = this.rows[0].series.map(({ name, colour }) => keyed(name, `solid ${colour}`));
    this.table.replaceChildren(
      el("tr", {}, el("td"), ...head),
      ...this.rows.map((row) => row.root),
    );
    write(this.caveat, `${pocketCaveat(data.kept)} ${data.caveat}`.trim());
  }

  loadForm() {
    const { axes } = this.model.points;
    const { formHolder } = this;
    if (this.features !== String(axes)) {
      this.features = String(axes);
      formHolder.replaceChildren(numberForm(axes, t("Probe"), (x) => this.probe(x)).root);
    }
    for (const [j, input] of formHolder.querySelectorAll("input").entries())
      input.value = String(this.data.probe?.[j] ?? "");
  }

  extend() {
    const { updates, span } = this.model;
    const rows = [{ series: this.rows.flatMap((row) => row.series), unit: "%" }];
    this.chart.load({ rows, updates, span, sample: this.data.kept?.sample });
  }

  /** @param {number} step */
  show(step) {
    const { model, data } = this;
    if (model.points.pixels) this.drawn.show(model, step);
    else this.working.show(data.probe ? this.answer(step, data.probe) : []);
    const tie = model.predicted(0) > 0 ? "positive" : "negative";
    for (const row of this.rows) {
      const wrong = keptMistakes(model, data.kept, row.curves, step, row.points, tie);
      for (const [i, count] of Object.values(wrong).entries())
        write(row.cells[i], `${row.percent(count).toFixed(1)}%`);
    }
    this.chart.show(step);
  }

  /** @param {number} step @param {number[]} x @returns {Line[]} */
  answer(step, x) {
    const { model } = this;
    const spot = `${model.notation.symbols.x} = ${vector(x)}`;
    const score = model.score(step, x);
    if (Number.isNaN(score)) return [spot, { words: t("Rounding hides the score here.") }];
    const label = model.label(model.predicted(score));
    const length = Math.abs(score) / model.run.norms[step];
    const distance = length > 0 && length < TINY ? "≈ 0" : rounded(length);
    const where = model.linear ? "" : ` (${t("in feature space")})`;
    return [
      spot,
      `${model.notation.score} ${scoreText(model, score)}`,
      { words: t("Predicted class: {label}", { label }) },
      { words: t("Distance to the boundary: {distance}", { distance }) + where },
    ];
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    const { model } = this;
    const { probe } = this.data;
    if (!probe) return [];
    const score = model.score(step, probe);
    const colour = Number.isNaN(score) ? theme.muted : classColour(model.predicted(score));
    return [
      {
        ...geometry.spots(perpendiculars(model, step, [probe])),
        ...stroke(theme.text, 1.5, "dot"),
      },
      {
        ...geometry.spots([probe]),
        ...labelled(marker("square", colour, 15, 2), ["?"]),
        over: true,
      },
    ];
  }

  /** @param {number} _ @param {Press} press */
  tap = (_, { spot }) => {
    const { width } = this.model;
    if (width < 3) this.probe(spot.slice(0, width));
  };

  /** @param {Press} press */
  grab = ({ near }) => {
    const { width } = this.model;
    const { probe } = this.data;
    if (!probe || width > 2 || !near([...probe, 0])) return null;
    const gesture = newGesture();
    return (/** @type {Press} */ { spot }) => this.probe(spot.slice(0, width), gesture);
  };
}
