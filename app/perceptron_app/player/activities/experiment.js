// An experiment's plot, which fills in as its trials are run.

import { extent, rowsOf } from "../lists.js";
import { Chart } from "../plot/chart.js";
import { axis, labelled, marker, stroke } from "../plot/styles.js";
import { bestLine } from "../stage/layers.js";
import { t } from "../text.js";
import { faded, theme } from "../theme.js";
import { button, el } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { save } from "../ui/share.js";

/** @typedef {import("../model.js").Model} Model @typedef {PictureData["experiment"]["columns"]} Columns */

const BINS = 24;
const LEGEND = { showlegend: true, legend: { x: 1, xanchor: "right", y: 1 } };

/** A histogram of k. A bound far to its right is named instead of drawn.
 * @param {Columns} columns @param {Model} model @returns {[Trace[], Trace]} */
function orders({ updates }, { verdict }) {
  const [least, most] = extent(updates);
  const size = Math.ceil((most - least + 1) / BINS);
  const y = Array(BINS).fill(0);
  for (const k of updates) y[Math.floor((k - least) / size)]++;
  const x = y.map((_, i) => least + i * size + (size - 1) / 2).filter((k) => k < most + size / 2);
  const bars = { type: "bar", x, y: y.slice(0, x.length), marker: { color: theme.ring } };
  const { bound, boundText } = verdict;
  const layout = {
    xaxis: axis("k", { rangemode: "tozero" }),
    yaxis: axis(t("runs")),
    bargap: 0.05,
  };
  if (bound === null) return [[bars], layout];
  const close = bound < 5 * most;
  const line = {
    type: "line",
    x0: bound,
    x1: bound,
    yref: "paper",
    y0: 0,
    y1: 1,
    line: stroke(theme.text, 2, "dash").line,
  };
  const words = {
    text: `${boundText} ${close ? "" : "→"}`,
    xref: close ? "x" : "paper",
    x: close ? bound : 1,
    yref: "paper",
    y: 1,
    xanchor: "right",
    showarrow: false,
  };
  return [[bars], { ...layout, shapes: close ? [line] : [], annotations: [words] }];
}

/** @param {Columns} columns @returns {[Trace[], Trace]} */
function margin({ gamma, bound, updates, middleGamma, middle }) {
  const traces = [
    { x: gamma, y: bound, name: "(R/γ)²", ...marker("triangle-down", theme.muted, 9) },
    { x: gamma, y: updates, name: "k", ...marker("circle", faded(theme.ring, 0.6), 8) },
    { x: middleGamma, y: middle, name: t("median k"), ...stroke(theme.ring, 2.5) },
  ];
  return [
    traces,
    {
      ...LEGEND,
      xaxis: axis("γ", { type: "log", dtick: "D2" }),
      yaxis: axis(t("updates"), { type: "log", dtick: 1 }),
    },
  ];
}

/** @param {Columns} columns @returns {[Trace[], Trace]} */
function size({ sizes, updates, disagreement }) {
  /** @param {Float64Array} y @param {string} colour @param {number} places */
  const means = (y, colour, places) => ({
    x: sizes,
    y,
    ...stroke(colour, 2),
    ...labelled(
      marker("circle", colour, 9),
      [...y].map((value) => value.toFixed(places)),
    ),
    mode: "lines+markers+text",
    cliponaxis: false,
  });
  const half = (/** @type {string} */ title, /** @type {number[]} */ domain) =>
    axis(title, { domain, rangemode: "tozero" });
  return [
    [means(updates, theme.ring, 1), { ...means(disagreement, theme.wrong, 3), yaxis: "y2" }],
    {
      xaxis: axis(t("points N"), { type: "log", tickvals: [...sizes], anchor: "y2" }),
      yaxis: half(t("mean updates"), [0.55, 1]),
      yaxis2: half(t("disagreement"), [0, 0.45]),
    },
  ];
}

/** @type {Record<string, typeof orders>} */
const FIGURES = { orders, margin, size };

/** @extends {Picture<"experiment">} */
export class Experiment extends Picture {
  chart = new Chart();
  progress = el("progress", { "aria-label": t("Trials") });
  run = button(t("Run"), () => this.act("run"));
  stop = button(t("Stop"), () => this.act("stop"));
  results = button(t("Results (CSV)"), async () => {
    save(await this.host.server?.ask({ kind: "export", name: "results", step: 0 }));
  });
  /** The data after which more trials were last asked for. @type {unknown} */
  askedAfter = null;
  /** The weights that the random orders ended on. @type {number[][]} */
  lines = [];

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.run.classList.add("pl-primary");
    const controls = el("div", "pl-toggles", this.progress, this.stop, this.run, this.results);
    host.root.append(this.chart.root, host.server ? controls : "");
  }

  /** @param {string} action */
  act(action) {
    this.host.server?.send({ kind: "act", lens: "experiment", action });
  }

  load() {
    const { model, data, chart } = this;
    const { running, done, goal, kind, columns } = data;
    if (running && data !== this.askedAfter) queueMicrotask(() => this.act("more"));
    this.askedAfter = data;
    this.progress.hidden = !running;
    this.progress.value = done / goal;
    this.stop.hidden = !running;
    this.run.hidden = running || done > 0;
    this.results.hidden = running || !done;
    chart.root.hidden = !done && !running;
    chart.root.style.visibility = done ? "" : "hidden";
    this.lines = rowsOf(columns.lines ?? [], model.width + 1);
    if (done) chart.draw(...FIGURES[kind](columns, model), [64, 20, 22, 44]);
  }

  figure() {
    const { traces, layout } = this.chart;
    const { kind, done } = this.data;
    return kind !== "orders" && done && layout ? { data: traces, layout } : null;
  }

  /** @param {number} _ @param {Geometry} geometry */
  layers(_, geometry) {
    const faint = stroke(faded(theme.ring, 0.25), 1);
    const lines = this.lines.map((weights) => ({ ...geometry.line(weights), ...faint }));
    return [...lines, ...bestLine(this.data.optimal, geometry)];
  }
}
