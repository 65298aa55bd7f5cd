// A chart that Plotly draws once. What moves with the step is in sketch.js.

import { el } from "../ui/dom.js";
import { layoutFor, onResize, STATIC } from "./styles.js";

export class Chart {
  graph = el("div");
  root = el("div", "pl-plot pl-chart", this.graph);
  /** @type {Trace | null} */
  layout = null;
  redraw = () => {};
  /** @type {Trace[]} */
  traces = [];

  constructor() {
    onResize(
      this.root,
      () => this.layout,
      () => this.redraw(),
    );
  }

  /** @param {Trace[]} traces @param {Trace} layout @param {number[]} [margin] */
  draw(traces, layout, margin = [54, 12, 6, 40]) {
    this.traces = traces;
    this.redraw = () => {
      this.layout = { ...layoutFor(this.root, margin), ...layout };
      Plotly.react(this.graph, traces, structuredClone(this.layout), STATIC);
    };
    this.redraw();
  }
}
