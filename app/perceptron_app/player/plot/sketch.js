// A flat picture on a canvas, which is cheap enough to draw again at every step.

import { faded, theme } from "../theme.js";
import { el } from "../ui/dom.js";
import { Axes } from "./axes.js";
import { freshPen, PIXELS, paint, textWidth } from "./painter.js";
import { tickWords, words } from "./styles.js";
import { ticks, tickText } from "./ticks.js";

/** @typedef {{ title?: string, finest?: number, bare?: boolean, unit?: string }} GridOptions
 * The title is a symbol. A bare grid has no values beside it, and `unit` follows each value. */

/** A left margin that is wide enough for the values of a y axis, and at least as given.
 * @param {{ y0: number, y1: number }} range @param {number} least */
export function marginFor({ y0, y1 }, least) {
  const widths = ticks(y0, y1, 10).map((value) => textWidth(tickText(value), 13) + 7);
  return Math.max(least, ...widths);
}

export class Sketch {
  canvas = el("canvas");
  /** For what moves over a picture that otherwise holds still. */
  glass = el("canvas", { hidden: "" });
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  size = { width: 0, height: 0 };

  /** @param {string} name for those who cannot see it @param {() => void} draw called when its size changes */
  constructor(name, draw) {
    const attributes = { class: "pl-plot", role: "img", "aria-label": name };
    this.root = el("div", attributes, this.canvas, this.glass);
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      if (contentRect.width) draw();
    }).observe(this.root);
  }

  /** Clears it, and gives the room inside a margin. Null while it is not in the page.
   * @param {number[]} margin left, right, top, bottom */
  clear(margin) {
    const [left, right, top, bottom] = margin.map((side) => side * theme.zoom);
    const width = this.size.width - left - right;
    const height = this.size.height - top - bottom;
    if (width <= 0 || height <= 0) return null;
    freshPen(this.canvas, this.size.width, this.size.height);
    return { left, top, width, height };
  }

  /** Clears it, for a picture with one pair of axes.
   * @param {number[]} margin @param {Box} box @param {boolean} [equal] */
  begin(margin, box, equal) {
    const rect = this.clear(margin);
    return rect && new Axes(rect, box, equal);
  }

  /** @param {Axes} axes @param {Trace[]} traces */
  paint(axes, traces) {
    axes.paint(this.pen, traces);
  }

  /** Replaces what moves. @param {Axes} axes @param {Trace[]} traces */
  paintOver(axes, traces) {
    this.glass.hidden = false;
    axes.paint(freshPen(this.glass, this.size.width, this.size.height), traces);
  }

  /** A bar for each value, at 1, 2, 3, … @param {Axes} axes @param {Numbers} values
   * @param {(place: number) => string} colourOf */
  bars(axes, values, colourOf) {
    const { pen } = this;
    const width = Math.min(Math.max(0.7 / axes.pixel[0], 1.5), 60);
    const floor = axes.y(0);
    let colour = "";
    for (let i = 0; i < values.length; i++) {
      if (!values[i]) continue;
      if (colourOf(i) !== colour) pen.fillStyle = colourOf(i);
      colour = colourOf(i);
      const top = axes.y(values[i]);
      pen.fillRect(axes.x(i + 1) - width / 2, top, width, floor - top);
    }
  }

  /** Words below the values of the x axis. @param {Axes} axes @param {string} text
   * @param {boolean} [maths] whether it is a formula */
  caption({ rect }, text, maths = false) {
    const below = rect.top + rect.height + 20 * theme.zoom;
    this.write(
      rect.left + rect.width / 2,
      below,
      words([text], { position: "bottom center", maths }),
    );
  }

  /** Words at a place in pixels. @param {number} x @param {number} y @param {Trace} style */
  write(x, y, style) {
    paint(this.pen, { x: [x], y: [y], ...style }, PIXELS);
  }

  /** Upright grid lines, with their values below. @param {Axes} axes @param {GridOptions} [options] */
  xAxis(axes, { title = "", finest = 0, bare = false } = {}) {
    const { box, rect } = axes;
    const right = rect.left + rect.width;
    const bottom = rect.top + rect.height;
    // The title stands at the axis's end, and takes the place of any value there.
    const lastValue = right - (title ? 30 : 6) * theme.zoom;
    for (const value of ticks(box.x0, box.x1, rect.width / (62 * theme.zoom), finest)) {
      const x = Math.round(axes.x(value));
      this.rule(value, x, rect.top, 1, rect.height);
      if (!bare && x <= lastValue)
        this.write(x, bottom + 2, tickWords([tickText(value)], "bottom center"));
    }
    this.write(right, bottom + 1, words([title], { position: "bottom left", maths: true }));
  }

  /** Level grid lines, with their values on the left. @param {Axes} axes @param {GridOptions} [options] */
  yAxis(axes, { title = "", finest = 0, unit = "" } = {}) {
    const { box, rect } = axes;
    // A low chart needs its lines close together, and a tall one would look crowded with as many.
    const most = rect.height / (26 * theme.zoom) - Math.max(rect.height - 120, 0) / 50;
    for (const value of ticks(box.y0, box.y1, most, finest)) {
      const y = Math.round(axes.y(value));
      this.rule(value, rect.left, y, rect.width, 1);
      this.write(rect.left - 5, y, tickWords([tickText(value) + unit], "middle left"));
    }
    this.write(rect.left + 4, rect.top, words([title], { position: "bottom right", maths: true }));
  }

  /** A grid line, which is darker at 0.
   * @param {number} value @param {number} x @param {number} y @param {number} width @param {number} height */
  rule(value, x, y, width, height) {
    this.pen.fillStyle = faded(theme.muted, value ? 0.14 : 0.55);
    this.pen.fillRect(x, y, width, height);
  }
}
