// The SVM's line and band on the stage, and how much room each line leaves its nearest point.

import { coordinates } from "../plot/shapes.js";
import { Sketch } from "../plot/sketch.js";
import { marker, stroke, words } from "../plot/styles.js";
import { leastDistance } from "../scores/linear.js";
import { band } from "../stage/layers.js";
import { rings } from "../stage/marks.js";
import { bookWeights } from "../stage/rules.js";
import { abridged, brief, count, t } from "../text.js";
import { faded, theme } from "../theme.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";

/** @typedef {{ name: string, margins: number[], colour: string }} MarginRow */

/** In degrees, between two lines' normals. @param {Numbers} first @param {Numbers} second */
function angleBetween(first, second) {
  const [u, v] = [first, second].map((weights) => [...weights].slice(0, -1));
  const product = u.reduce((total, value, j) => total + value * v[j], 0);
  const cosine = product / Math.hypot(...u) / Math.hypot(...v);
  return (Math.acos(Math.max(-1, Math.min(cosine, 1))) * 180) / Math.PI;
}

/** @param {MarginRow} row */
function rowTitle({ name, margins }) {
  if (margins.length > 1)
    return `${name}: ${brief(Math.min(...margins))} – ${brief(Math.max(...margins))}`;
  if (margins[0] >= 0) return `${name}: ${brief(margins[0])}`;
  return `${name}: ${t("none, as a point is wrong")}`;
}

/** @extends {Picture<"svm">} */
export class Svm extends Picture {
  /** @type {(keyof StageParts)[]} */
  replaces = ["arrow"];
  sketch = new Sketch(t("The margin of each line"), () => this.show(this.step));
  facts = el("p", { class: "pl-small", "data-testid": "svm" });
  /** The margins of the other orders' lines. @type {number[]} */
  others = [];
  step = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.sketch.root.classList.add("pl-margins");
    host.root.append(this.sketch.root, this.facts);
  }

  load() {
    this.others = this.data.orders.map((weights) => leastDistance(weights, this.model.points));
    this.step = 0;
  }

  /** @param {number} step @returns {MarginRow[]} */
  rows(step) {
    const { model, data, others } = this;
    const marginOf = (/** @type {Numbers} */ weights) => [leastDistance(weights, model.points)];
    const book = bookWeights(model, step);
    const orders = t("{count} other orders", { count: count(others.length) });
    return [
      { name: t("SVM"), margins: [data.margin], colour: theme.good },
      { name: t("This line"), margins: marginOf(model.weights(step)), colour: theme.text },
      ...(book
        ? [{ name: t("plain perceptron"), margins: marginOf(book), colour: theme.muted }]
        : []),
      ...(others.length > 1 ? [{ name: orders, margins: others, colour: theme.muted }] : []),
    ];
  }

  /** @param {number} step */
  show(step) {
    const { model, data, sketch } = this;
    this.step = step;
    const degrees = angleBetween(model.weights(step), data.weights);
    const points = abridged(data.support, (index) => String(index + 1), 8).join(", ");
    const angle = Number.isFinite(degrees) ? `${degrees.toFixed(1)}°` : "–";
    const support = t("Support vectors: points {points}.", { points });
    write(this.facts, `${support} ${t("Angle to the SVM's line: {angle}.", { angle })}`);

    const rows = this.rows(step);
    const box = { x0: -0.02 * data.margin, x1: 1.05 * data.margin, y0: 0, y1: rows.length };
    const axes = sketch.begin([8, 8, 0, 44], box);
    if (!axes) return;
    sketch.xAxis(axes);
    sketch.caption(axes, t("margin: distance to the nearest point"));
    const traces = rows.flatMap((row, i) => this.rowTraces(row, rows.length - i - 0.7, axes.pixel));
    sketch.paint(axes, traces);
  }

  /** One margin is a bar, and several are dots.
   * @param {MarginRow} row @param {number} height @param {number[]} pixel @returns {Trace[]} */
  rowTraces(row, height, pixel) {
    const { margins, colour } = row;
    const ends = margins.filter((margin) => margin > 0).map((margin) => [margin, height]);
    const above = [0, height + 17 * theme.zoom * pixel[1]];
    return [
      margins.length > 1
        ? { ...coordinates(ends), ...marker("circle", faded(colour, 0.6), 11) }
        : { ...coordinates([[0, height], ...ends]), ...stroke(colour, 11) },
      { ...coordinates([above]), ...words([rowTitle(row)], { position: "middle right" }) },
    ];
  }

  /** @param {number} _ @param {Geometry} geometry */
  layers(_, geometry) {
    const { weights, orders, support } = this.data;
    // In three dimensions, so many outlines would be only a tangle.
    const thin = (geometry.box ? orders : []).map((line) => ({
      ...geometry.line(line),
      ...stroke(faded(theme.muted, 0.45), 1),
    }));
    return [
      ...thin,
      ...band(weights, 1, geometry, theme.good),
      { ...geometry.line(weights), ...stroke(theme.good, 4), name: t("the SVM's line") },
      { ...rings(this.model, support, geometry, theme.good), over: true },
    ];
  }
}
