// Where the features are pixels: the image that caused the update, beside w as an image.

import { extent, largest } from "../lists.js";
import { freshPen, PIXELS, paint, textWidth } from "../plot/painter.js";
import { border, imageTraces, inkOf } from "../plot/pixels.js";
import { onResize, pixelLayout, pointer, words } from "../plot/styles.js";
import { brief, count, plotText, t } from "../text.js";
import { classColour, theme } from "../theme.js";
import { el } from "../ui/dom.js";

/** @typedef {import("../model.js").Model} Model @typedef {import("../plot/pixels.js").Frame} Frame */

const GAP = 44;
const ABOVE = 24;
const BELOW = 44;

/** The image that a step is about, and what to say above it.
 * @param {Model} model @param {number} step @param {Visit | null} visit */
function subjectOf(model, step, visit) {
  if (visit && !visit.updated) return { index: visit.index, title: t("Right, so no change.") };
  const used = model.used(step);
  const [index = -1] = used;
  if (index < 0) return { index, title: step ? t("No point was named") : t("No update yet") };
  if (model.batch) return { index, title: t("mistakes: {count}", { count: count(used.length) }) };
  const wasWrong = model.wrong(step - 1).includes(index);
  return { index, title: wasWrong ? t("Just got wrong") : t("Just used") };
}

export class Images {
  canvas = el("canvas");
  root = el("div", { class: "pl-plot pl-images", "data-testid": "images" }, this.canvas);
  /** For a picture file: a Plotly layout whose units are pixels. @type {Trace | null} */
  layout = null;

  /** @param {() => void} redraw */
  constructor(redraw) {
    onResize(
      this.root,
      () => this.layout,
      () => {
        this.measure();
        redraw();
      },
    );
  }

  measure() {
    this.layout = pixelLayout(this.root);
  }

  /** The two images' places, side by side in the middle. @param {number} side @returns {Frame[]} */
  frames(side) {
    const { width, height } = /** @type {Trace} */ (this.layout);
    const [gap, above, below] = [GAP, ABOVE, BELOW].map((size) => Math.round(size * theme.zoom));
    const room = Math.min((width - gap) / 2 - 4, height - above - below);
    const cell = Math.max(Math.floor(room / side), 1);
    const left = Math.round((width - gap) / 2) - cell * side;
    return [left, left + cell * side + gap].map((left) => ({ left, top: above, cell, side }));
  }

  /** A title above an image, and lines below it. The type shrinks to keep within the image's half.
   * @param {Frame} frame @param {string} title @param {string[]} lines @returns {Trace[]} */
  captions({ left, top, cell, side }, title, lines) {
    const size = cell * side;
    const room = size + (GAP - 8) * theme.zoom;
    const heights = [top - 12 * theme.zoom, ...[13, 32].map((y) => top + size + y * theme.zoom)];
    return [title, ...lines].map((text, i) => {
      const shrink = Math.min(1, room / textWidth(text, 15 * theme.zoom));
      return { x: [left + size / 2], y: [heights[i]], ...words([text], { size: 15 * shrink }) };
    });
  }

  /** @param {Model} model @param {number} step @param {Visit | null} visit @returns {Trace[]} */
  traces(model, step, visit) {
    const { pixels, legend, y } = model.points;
    if (!pixels) return [];
    const [first, second] = this.frames(pixels.side);
    const { index, title } = subjectOf(model, step, visit);
    const moved = index >= 0 && visit?.updated !== false;
    const ink = index < 0 ? [] : inkOf(model.point(index), pixels);
    const about = [t("Point {point}", { point: index + 1 }), legend[y[index] > 0 ? 0 : 1]];

    // Each step uses the whole range of shades, so that the first ones are as plain as the last.
    const w = [...model.weights(step)].slice(0, -1);
    const deepest = largest(w);
    const [lowest, highest] = extent(w);
    const scale = [
      ...(highest > 0 ? [t("blue: up to {value}", { value: brief(highest) })] : []),
      ...(lowest < 0 ? [t("orange: down to {value}", { value: brief(lowest) })] : []),
    ];
    const middle = first.top + (first.cell * first.side) / 2;
    const arrow = [GAP - 9, 9].map((before) => second.left - before * theme.zoom);
    return [
      ...imageTraces(first, ink, () => classColour(y[index])),
      moved ? border(first, theme.ring, 3) : border(first, theme.muted, 1),
      ...this.captions(first, title, index < 0 ? [] : about),
      { x: moved ? arrow : [], y: [middle, middle], ...pointer(theme.ring, 3) },
      ...imageTraces(
        second,
        w.map((weight) => weight / (deepest || 1)),
      ),
      border(second, theme.muted, 1),
      ...this.captions(second, t("The weights w"), deepest ? scale : ["w = 0"]),
    ];
  }

  /** @param {Trace[]} traces */
  show(traces) {
    const { width, height } = /** @type {Trace} */ (this.layout);
    this.paintWith(freshPen(this.canvas, width, height), traces);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Trace[]} traces */
  paintWith(pen, traces) {
    for (const trace of traces) paint(pen, trace, PIXELS);
  }

  /** @param {Trace[]} traces @param {boolean} markup whether Plotly is to read them */
  figure(traces, markup) {
    if (!markup) return traces;
    return traces.map((trace) => ({ ...trace, text: trace.text?.map(plotText) }));
  }
}
