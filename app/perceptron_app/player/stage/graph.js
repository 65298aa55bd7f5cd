// The flat stage's surface: a Plotly graph whose ranges we set ourselves, between canvases.
// Plotly draws the axes, the line, its shading and a few points. The canvases take the bulk.

import { Axes } from "../plot/axes.js";
import { freshPen } from "../plot/painter.js";
import { axis, layoutFor, onResize, STATIC } from "../plot/styles.js";
import { plotText } from "../text.js";
import { el } from "../ui/dom.js";

const MARGIN = [56, 8, 2, 44];
/** Moves the traces without laying the graph out again, which would take half a frame. */
const AT_ONCE = {
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
  mode: "immediate",
};

/** Plotly drops a trace with no spots, and `animate` cannot bring it back. @param {Trace} trace */
const forPlotly = (trace) =>
  structuredClone(trace.x.length ? trace : { ...trace, x: [null], y: [null] });

export class Graph {
  plotly = el("div");
  canvases = { still: el("canvas"), under: el("canvas"), over: el("canvas") };
  root = el(
    "div",
    "pl-plot",
    this.canvases.still,
    this.canvases.under,
    this.plotly,
    this.canvases.over,
  );
  /** The part of the plane that must be in view. @type {Box} */
  wanted = { x0: -1, x1: 1, y0: -1, y1: 1 };
  equal = true;
  axes = new Axes({ left: 0, top: 0, width: 1, height: 1 }, this.wanted);
  /** A null title hides its axis. @type {(string | null)[]} */
  titles = ["", ""];
  /** @type {Trace | null} */
  layout = null;
  /** What is on show, or null if the view has changed since. @type {Drawing | null} */
  shown = null;

  /** @param {() => void} redraw draws everything again, after the view has changed */
  constructor(redraw) {
    this.redraw = redraw;
    onResize(
      this.root,
      () => this.layout,
      () => this.showBox(this.wanted),
    );
  }

  /** @param {Box} wanted */
  showBox(wanted) {
    this.frame(wanted);
    this.redraw();
  }

  /** @param {Box} wanted */
  frame(wanted) {
    const layout = layoutFor(this.root, MARGIN);
    const { l, r, t, b } = layout.margin;
    const width = Math.max(layout.width - l - r, 1);
    const height = Math.max(layout.height - t - b, 1);
    this.wanted = wanted;
    this.axes = new Axes({ left: l, top: t, width, height }, wanted, this.equal);
    const { x0, x1, y0, y1 } = this.axes.box;
    const [across, up] = this.titles;
    layout.xaxis = axis(plotText(across ?? ""), { range: [x0, x1] });
    layout.yaxis = axis(plotText(up ?? ""), { range: [y0, y1], visible: up !== null });
    if (JSON.stringify(layout) !== JSON.stringify(this.layout)) this.shown = null;
    this.layout = layout;
  }

  /** @param {number} factor above 1 zooms out @param {number[]} [about] the spot that stays put */
  zoom(factor, about) {
    const { x0, x1, y0, y1 } = this.wanted;
    const [x, y] = about ?? [(x0 + x1) / 2, (y0 + y1) / 2];
    const span = (x1 - x0) * factor;
    const narrowest = Math.max(1e-46, 1e-11 * Math.abs(x), 1e-11 * Math.abs(y));
    if (span > 1e51 || span < narrowest) return;
    this.showBox({
      x0: x + (x0 - x) * factor,
      x1: x + (x1 - x) * factor,
      y0: y + (y0 - y) * factor,
      y1: y + (y1 - y) * factor,
    });
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { x0, x1, y0, y1 } = this.wanted;
    this.showBox({ x0: x0 + dx, x1: x1 + dx, y0: y0 + dy, y1: y1 + dy });
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    const { canvases, shown } = this;
    this.shown = drawing;
    if (drawing.still !== shown?.still) this.paint(canvases.still, drawing.still);
    this.paint(canvases.under, drawing.under);
    this.paint(canvases.over, drawing.over);
    this.plot(drawing.plotted, shown?.plotted);
  }

  /** Hands Plotly only the traces that have changed. @param {Trace[]} traces @param {Trace[]} [before] */
  plot(traces, before) {
    if (before?.length !== traces.length) {
      Plotly.react(this.plotly, traces.map(forPlotly), structuredClone(this.layout), STATIC);
      return;
    }
    const changed = [...traces.keys()].filter(
      (i) => traces[i] !== before[i] && JSON.stringify(traces[i]) !== JSON.stringify(before[i]),
    );
    if (!changed.length) return;
    const frame = { data: changed.map((i) => forPlotly(traces[i])), traces: changed };
    Plotly.animate(this.plotly, frame, AT_ONCE).catch(() => {}); // it rejects when overtaken
  }

  /** @param {HTMLCanvasElement} canvas @param {Trace[]} traces */
  paint(canvas, traces) {
    canvas.hidden = !traces.some((trace) => trace.x?.length);
    if (canvas.hidden) return;
    this.paintWith(freshPen(canvas, this.layout?.width, this.layout?.height), traces);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Trace[]} traces */
  paintWith(pen, traces) {
    this.axes.paint(pen, traces);
  }

  /** The traces for a picture file. @param {Trace[]} traces */
  figure(traces) {
    return traces;
  }
}
