// The last, pocket and averaged weights: their lines, and their mistakes against k.

import { StepChart } from "../plot/step-chart.js";
import { stroke } from "../plot/styles.js";
import { keptMistakes } from "../scores/kept.js";
import { WeightTable } from "../scores/linear.js";
import { count, exact, fill, t, vector } from "../text.js";
import { theme } from "../theme.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";

const KINDS = /** @type {const} */ (["last", "pocket", "averaged"]);

/** Admits that the pocket has not seen every step, if it has not. @param {DrawnKept | null} kept */
export function pocketCaveat(kept) {
  if (!kept?.pocketSampled) return "";
  const every = count(kept.sample.every);
  return t("With so many features, the pocket too looks at only one step in {every}.", { every });
}

/** One kind of weights in the list. */
class Entry {
  name = el("span");
  tally = el("strong");
  weights = el("span", "pl-maths");
  remark = el("span");
  root = el(
    "div",
    {},
    el("div", "pl-ends", this.name, this.tally),
    el("div", {}, this.weights, this.remark),
  );
  /** Whether the last drawing of the stage had its line in view. */
  inView = true;
}

/** @extends {Picture<"pocket">} */
export class Pocket extends Picture {
  entries = { last: new Entry(), pocket: new Entry(), averaged: new Entry() };
  chart = new StepChart(t("Mistakes"), this.host.jump, Infinity);
  caveat = el("p", "pl-small");
  step = -1;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    const entries = KINDS.map((kind) => this.entries[kind].root);
    const list = el("div", { class: "pl-kept", "data-testid": "kept" }, ...entries);
    host.root.append(list, this.chart.root, this.caveat);
    write(this.entries.last.name, t("Last weights"));
    write(this.entries.averaged.name, t("Averaged"));
  }

  load() {
    const { last, pocket, averaged } = this.entries;
    last.name.style.setProperty("--pl-line", `3px solid ${theme.text}`);
    pocket.name.style.setProperty("--pl-line", `3px solid ${theme.good}`);
    averaged.name.style.setProperty("--pl-line", `3px dotted ${theme.ring}`);
    write(this.caveat, pocketCaveat(this.data.kept));
    this.step = -1;
  }

  extend() {
    const { updates, span } = this.model;
    const { last, pocket, averaged } = this.data.mistakes;
    const series = [
      { values: last, colour: theme.muted, width: 1.5 },
      { values: pocket, colour: theme.good, width: 3 },
      ...(averaged ? [{ values: averaged, colour: theme.ring, width: 3, dash: "dot" }] : []),
    ];
    const rows = [{ title: t("Mistakes"), series, whole: true }];
    this.chart.load({ rows, updates, span, sample: this.data.kept.sample });
  }

  /** @param {number} step */
  weightsAt(step) {
    const { model } = this;
    const { kept, means } = this.data;
    return {
      last: model.weights(step),
      pocket: model.weights(kept.pocketed[step]),
      averaged: means && new WeightTable({ weights: means }, model.width).at(step),
    };
  }

  /** @param {number} step */
  show(step) {
    const { model, entries } = this;
    const { kept, mistakes } = this.data;
    const wrong = keptMistakes(model, kept, mistakes, step, model.points, model.settings.tie);
    for (const kind of KINDS) {
      const tally = kind in wrong ? t("wrong: {count}", { count: count(wrong[kind]) }) : "";
      write(entries[kind].tally, tally);
    }
    write(entries.pocket.name, t("Pocket, from step {step}", { step: count(kept.pocketed[step]) }));
    this.step = step;
    this.writeWeights();
    this.chart.show(step);
  }

  writeWeights() {
    const { notation } = this.model;
    const all = this.weightsAt(this.step);
    for (const kind of KINDS) {
      const entry = this.entries[kind];
      const weights = all[kind];
      if (!weights) {
        write(entry.weights, "");
        write(entry.remark, t("Averaging needs points taken in turn"));
        continue;
      }
      const shown = kind === "averaged" ? weights.map((it) => Number(it.toPrecision(4))) : weights;
      const w = shown.slice(0, -1);
      const b = exact(notation.sign * shown[w.length]);
      const line = fill(notation.lines.weights, { w: vector(w), b });
      const whole = shown.every((value, j) => value === weights[j]);
      write(entry.weights, whole ? line : line.replaceAll("=", "≈"));
      let remark = entry.inView ? "" : t("The line is outside this view.");
      if (w.every((value) => !value)) remark = t("w = 0, so there is no line.");
      write(entry.remark, remark && `. ${remark}`);
    }
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    const all = this.weightsAt(step);
    const lines = KINDS.map((kind) => geometry.line(all[kind] ?? []));
    for (const [i, kind] of KINDS.entries())
      this.entries[kind].inView = !geometry.native || lines[i].x.length > 0;
    if (step === this.step) this.writeWeights(); // a zoom or a pan may have lost a line
    return [
      { ...lines[1], ...stroke(theme.good, 5) },
      { ...lines[2], ...stroke(theme.ring, 4, "dot") },
    ];
  }
}
