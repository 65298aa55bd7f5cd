// Values against k, in rows that share a cursor. A long run can be seen through a window that
// follows the step, above a strip that shows the whole of it.

import { extent } from "../lists.js";
import { count, t } from "../text.js";
import { theme } from "../theme.js";
import { button, el, write } from "../ui/dom.js";
import { Axes } from "./axes.js";
import { curve } from "./curve.js";
import { coordinates, cornersOf } from "./shapes.js";
import { marginFor, Sketch } from "./sketch.js";
import { area, words } from "./styles.js";

/**
 * @typedef {import("./curve.js").Series} Series
 * @typedef {object} Row
 * @property {Series[]} series
 * @property {string} [title] stands above the row
 * @property {string} [symbol] stands in the margin, and saves the title's room
 * @property {Trace[]} [more] further traces
 * @property {number} [high] a value that the axis must take in
 * @property {boolean} [whole] whether the values are whole numbers
 * @property {string} [unit]
 *
 * @typedef {object} Contents
 * @property {Row[]} rows
 * @property {number} updates nothing beyond this step is drawn
 * @property {number} span how far the axis of k goes
 * @property {Sample} [sample] the steps that the values belong to, if not all
 * @property {number[] | null} [cycle] the steps to shade: a start and a length
 * @property {Series} [outline] what the strip shows, if not the first series
 */

const LEAST_WINDOW = 10;
const ZOOMS_BEYOND = 60;

export class StepChart {
  main;
  strip = new Sketch(t("The whole run"), () => this.drawStrip());
  cursor = el("div", "pl-cursor");
  windowFrame = el("div", "pl-window");
  overview = el(
    "div",
    "pl-overview",
    this.strip.root,
    button(t("Fewer steps"), () => this.zoom(1 / 3), "in"),
    button(t("More steps"), () => this.zoom(3), "out"),
  );
  caveat = el("p", "pl-small");
  /** @type {Contents} */
  contents = { rows: [], updates: 0, span: 0 };
  /** Each row's range of values. @type {{ y0: number, y1: number }[]} */
  heights = [];
  step = 0;
  /** The steps in the window, as last drawn. @type {{ first: number, width: number } | null} */
  drawn = null;
  /** @type {Axes | null} */
  axes = null;
  /** @type {Axes | null} */
  stripAxes = null;

  /** @param {string} name @param {(step: number) => void} jump
   * @param {number} [window] how many steps to show at first; without it there is no zoom */
  constructor(name, jump, window) {
    this.zooms = window !== undefined;
    this.window = window ?? Infinity;
    this.main = new Sketch(name, () => {
      this.drawn = null;
      this.show(this.step);
    });
    this.main.root.append(this.cursor);
    this.strip.root.append(this.windowFrame);
    const attributes = { class: "pl-step-chart", "data-testid": "step-chart" };
    this.root = el("div", attributes, this.main.root, this.overview, this.caveat);

    /** @param {MouseEvent} event @param {Axes | null} axes @param {Sketch} sketch */
    const pick = (event, axes, sketch) => {
      const [k] = axes?.spotAt(event, sketch.root) ?? [0];
      jump(Math.max(0, Math.min(Math.round(k), this.contents.updates)));
    };
    const scrub = (/** @type {PointerEvent} */ event) => {
      if (event.buttons) pick(event, this.stripAxes, this.strip);
    };
    this.main.root.addEventListener("click", (event) => pick(event, this.axes, this.main));
    this.strip.root.addEventListener("pointerdown", scrub);
    this.strip.root.addEventListener("pointermove", scrub);
  }

  /** How many steps lie between one value and the next. */
  get every() {
    return this.contents.sample?.every ?? 1;
  }

  /** The place of the last value that may be drawn. */
  get lastPlace() {
    const { sample, updates } = this.contents;
    if (sample?.steps.at(-1) === updates) return sample.steps.length - 1;
    return Math.floor(updates / this.every);
  }

  /** @param {Contents} contents */
  load(contents) {
    this.contents = contents;
    this.heights = contents.rows.map((row) => this.heightOf(row));
    this.overview.hidden = !this.zooms || contents.span <= ZOOMS_BEYOND;
    const every = count(this.every);
    const sampled = t("The chart has one step in {every}. The figures are this step's own.", {
      every,
    });
    write(this.caveat, this.every > 1 ? sampled : "");
    this.drawn = null;
    this.drawStrip();
  }

  /** @param {Row} row */
  heightOf({ series, high: wanted = 0 }) {
    const ends = series.flatMap(({ values }) => extent(values.subarray(0, this.lastPlace + 1)));
    const [low, high] = extent([0, wanted, ...ends.filter(Number.isFinite)]);
    const air = 0.07 * (high - low || 1);
    return { y0: low - air, y1: (high > low ? high : 1) + air };
  }

  /** @param {number} factor */
  zoom(factor) {
    const { span } = this.contents;
    const wanted = Math.min(this.window, span) * factor;
    this.window = wanted >= span ? Infinity : Math.max(wanted, LEAST_WINDOW * this.every);
    this.show(this.step);
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    const span = Math.max(this.contents.span, 1);
    const width = this.overview.hidden ? span : Math.min(Math.round(this.window), span);
    const first = Math.max(0, Math.min(step - Math.round(width / 2), span - width));
    if (this.drawn?.first !== first || this.drawn.width !== width) {
      this.drawn = { first, width };
      this.drawRows(first - 0.02 * width, first + 1.02 * width);
      this.root.dataset.first = String(first);
      this.windowFrame.style.left = `${(100 * first) / span}%`;
      this.windowFrame.style.width = `${(100 * width) / span}%`;
    }
    this.cursor.style.transform = `translateX(${this.axes?.x(step) ?? 0}px)`;
  }

  /** @param {number} x0 @param {number} x1 the steps at the two edges */
  drawRows(x0, x1) {
    const { main } = this;
    const { rows } = this.contents;
    const symbolWidth = rows.some((row) => row.symbol) ? 22 : 0;
    const left = Math.max(...this.heights.map((height) => marginFor(height, 0) + symbolWidth), 58);
    const room = main.clear([left, 8, 4, 22]);
    if (!room) return;
    const each = room.height / rows.length;
    const pieces = rows.map(({ title, symbol, series, more = [], whole, unit }, i) => {
      const head = (title ? 20 : symbol ? 12 : 0) * theme.zoom;
      const rect = { ...room, top: room.top + i * each + head, height: each - head };
      const axes = new Axes(rect, { x0, x1, ...this.heights[i] });
      const lowest = i === rows.length - 1;
      main.xAxis(axes, { title: lowest ? "k" : "", finest: 1, bare: !lowest });
      main.yAxis(axes, { finest: whole ? 1 : 0, unit });
      main.paint(axes, [...this.traces(series, axes), ...more]);
      if (title) main.write(rect.left + 2, rect.top + 2, words([title], { position: "top right" }));
      if (symbol) {
        const lettering = { position: "middle right", maths: true };
        main.write(0, rect.top + rect.height / 2, words([symbol], lettering));
      }
      this.axes = axes;
      // The cursor has a piece for each row, so that it never crosses a title.
      return `top: ${rect.top}px; height: ${rect.height}px`;
    });
    if (this.cursor.dataset.pieces === String(pieces)) return;
    this.cursor.dataset.pieces = String(pieces);
    this.cursor.replaceChildren(...pieces.map((style) => el("i", { style })));
  }

  drawStrip() {
    if (this.overview.hidden) return;
    const { rows, span, outline = rows[0]?.series[0] } = this.contents;
    if (!outline) return;
    const series = [{ ...outline, colour: theme.muted, width: 1 }];
    const box = { x0: 0, x1: span, ...this.heightOf({ series }) };
    this.stripAxes = this.strip.begin([0, 0, 0, 0], box);
    if (this.stripAxes) this.strip.paint(this.stripAxes, this.traces(series, this.stripAxes));
  }

  /** The part of some series that is within the axes, over the shading of any cycle.
   * @param {Series[]} series @param {Axes} axes @returns {Trace[]} */
  traces(series, { box, pixel }) {
    const { every } = this;
    const { cycle, updates } = this.contents;
    const first = Math.max(Math.floor(box.x0 / every), 0);
    const last = Math.min(Math.ceil(box.x1 / every), this.lastPlace);
    const stepAt = (/** @type {number} */ place) => Math.min(place * every, updates);
    const curves = series.flatMap((one) => curve(one, first, last, pixel[0] / every, stepAt));
    if (!cycle) return curves;
    const [start, period] = cycle;
    const shaded = cornersOf({ ...box, x0: start, x1: start + period });
    return [{ ...coordinates(shaded), ...area(theme.ring, 0.1) }, ...curves];
  }
}
