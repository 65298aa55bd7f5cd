// Mistakes, the loss L and the total distance L/‖w‖ against k.

import { StepChart } from "../plot/step-chart.js";
import { drops, MOST_DROPS } from "../stage/layers.js";
import { count, exact, rounded, t } from "../text.js";
import { theme } from "../theme.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Values } from "../ui/readout.js";

export const lossNames = () => [t("Mistakes"), t("Loss L"), t("Distance L/‖w‖")];

/** The three figures of a step. Where Python has left steps out, they are worked out here.
 * @param {import("../model.js").Model} model @param {PictureData["curves"]} data @param {number} step */
export function lossFigures(model, data, step) {
  if (data.sample.every === 1)
    return [count(data.mistakes[step]), exact(data.loss[step]), rounded(data.distance[step])];
  const { wrong, loss } = model.table.mistakes(step, model.points, model.settings.tie);
  return [count(wrong.length), `≈ ${rounded(loss)}`, rounded(loss / model.run.norms[step])];
}

/** @extends {Picture<"curves">} */
export class Curves extends Picture {
  values = new Values();
  chart = new StepChart(t("Loss"), this.host.jump, Infinity);
  caveat = el("p", "pl-small");

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.values.root, this.chart.root, this.caveat);
  }

  load() {
    this.values.load(lossNames().map((words) => ({ name: { words } })));
    const some = t("At most {most} perpendiculars are drawn at a time.", { most: MOST_DROPS });
    write(this.caveat, this.data.caveat || (this.model.size > MOST_DROPS ? some : ""));
  }

  extend() {
    const { updates, span } = this.model;
    const { mistakes, loss, distance, sample } = this.data;
    const titles = lossNames();
    const rows = [
      { title: titles[0], series: [{ values: mistakes, colour: theme.wrong }], whole: true },
      { title: titles[1], series: [{ values: loss, colour: theme.text }] },
      { title: titles[2], series: [{ values: distance, colour: theme.text }] },
    ];
    this.chart.load({ rows, updates, span, sample });
  }

  /** @param {number} step */
  show(step) {
    this.values.show(lossFigures(this.model, this.data, step));
    this.chart.show(step);
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    return [drops(this.model.wrong(step), geometry)];
  }
}
