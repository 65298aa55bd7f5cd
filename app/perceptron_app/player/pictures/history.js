// Why a run may never end: the hulls and the witness, and the weights going round.

import { column, range } from "../lists.js";
import { StepChart } from "../plot/step-chart.js";
import { dotSize, labelled, marker, pointer, stroke, words } from "../plot/styles.js";
import { exact, rounded, subscript, t } from "../text.js";
import { faded, theme } from "../theme.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Values } from "../ui/readout.js";

const TRAIL = 10;
const WINDOW = 40;
const MOST_WEIGHTS = 3;
const POINTER_PIXELS = 62;

/** @extends {Picture<"history">} */
export class WeightHistory extends Picture {
  values = new Values();
  chart = new StepChart(t("Weights"), this.host.jump, WINDOW);
  caveat = el("p", "pl-small pl-explains");
  /** The first few of w, and b if it is learned. @type {{ name: string, values: Float64Array }[]} */
  weights = [];

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.values.root, this.chart.root, this.caveat);
  }

  load() {
    const { table, width, linear, run, settings, notation } = this.model;
    this.weights = range(linear ? Math.min(width, MOST_WEIGHTS) : 0).map((j) => ({
      name: `w${subscript(j + 1)}`,
      values: column(table.floats, width + 1, j),
    }));
    const biases = run.biases.map((b) => notation.sign * b);
    if (settings.bias) this.weights.push({ name: notation.symbols.b, values: biases });
    this.values.load([...this.weights, { name: "‖ŵ‖" }]);
  }

  extend() {
    const { updates, span, run, linear, width } = this.model;
    const norm = { name: "‖ŵ‖", values: this.data.norm };
    const rows = (linear ? this.weights : [...this.weights, norm]).map(({ name, values }) => ({
      symbol: name,
      series: [{ values, colour: theme.text }],
    }));
    const outline = { values: norm.values, colour: theme.muted };
    this.chart.load({ rows, updates, span, cycle: run.cycle, outline });
    const remarks = [
      run.cycle && t("The shaded steps repeat for ever."),
      !this.chart.overview.hidden && t("The strip is ‖ŵ‖ over the whole run."),
      linear && width > MOST_WEIGHTS && t("The chart has the first three weights."),
    ];
    write(this.caveat, remarks.filter(Boolean).join(" "));
  }

  /** @param {number} step */
  show(step) {
    const weights = this.weights.map(({ values }) => exact(values[step]));
    this.values.show([...weights, rounded(this.data.norm[step])]);
    this.chart.show(step);
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    // In three dimensions, ten more outlines are only a tangle. A card with no steps has none either.
    const hasTrail = geometry.box && !this.host.hides("timeline");
    const ages = range(hasTrail ? TRAIL : 0, 2).filter((age) => age <= step);
    const trail = ages.map((age) => ({
      ...geometry.line(this.model.weights(step - age)),
      ...stroke(faded(theme.muted, 0.6 * (1 - age / (TRAIL + 3))), 1),
    }));
    const colours = [theme.positive, theme.negative];
    const hulls = this.data.hulls.map((corners, i) => geometry.shape(corners, colours[i]));
    return [...trail, ...hulls, ...this.witness(geometry)];
  }

  /** It may be one of the points, so nothing is put on top of it. @param {Geometry} geometry @returns {Trace[]} */
  witness({ spots, pixel }) {
    const { witness } = this.data;
    if (!witness || this.host.choices().hide) return [];
    const name = [t("witness")];
    if (!pixel)
      return [{ ...spots([witness]), ...labelled(marker("circle-open", theme.text, 26, 2), name) }];
    const [x, y = 0] = witness;
    const above = (/** @type {number} */ pixels) => [x, y + pixels * pixel[1] * theme.zoom];
    const tail = above(POINTER_PIXELS);
    const tip = above(dotSize(this.model.size) / 2 + 5);
    return [
      { ...spots([tail, tip]), ...pointer(theme.text, 2.5), over: true },
      { ...spots([tail]), ...words(name, { position: "top center" }), over: true },
    ];
  }
}
