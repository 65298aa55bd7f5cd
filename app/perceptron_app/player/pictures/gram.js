// The Gram matrix, as numbers or as a heat map with its scale, and the row that this update uses.

import { extent, largest, range } from "../lists.js";
import { Axes } from "../plot/axes.js";
import { Sketch } from "../plot/sketch.js";
import { tickWords } from "../plot/styles.js";
import { ticks, tickText } from "../plot/ticks.js";
import { exact, t } from "../text.js";
import { channels, theme } from "../theme.js";
import { BLANK, updateHeading } from "../ui/arithmetic.js";
import { el, write } from "../ui/dom.js";
import { testLine } from "../ui/dual-arithmetic.js";
import { DualPicture } from "../ui/dual-picture.js";

/** A cell for each value: ink if it is positive and green if negative, as deep as it is large.
 * @param {Numbers} values @param {number} width @param {number} deepest */
function shaded(values, width, deepest) {
  const image = new ImageData(width, values.length / width);
  const [positive, negative] = [theme.text, theme.good].map(channels);
  for (let i = 0; i < values.length; i++) {
    image.data.set(values[i] < 0 ? negative : positive, 4 * i);
    image.data[4 * i + 3] = (255 * Math.abs(values[i])) / deepest;
  }
  const canvas = el("canvas", { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @extends {DualPicture<"gram">} */
export class Gram extends DualPicture {
  heatMap = new Sketch(t("Gram matrix"), () => this.drawHeatMap());
  light = el("div", "pl-light");
  table = el("table", { class: "pl-matrix pl-maths", "data-testid": "gram" });
  cost = el("p", "pl-small");
  /** Where the heat map is, in pixels. */
  square = { left: 0, top: 0, width: 0, height: 0 };
  step = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.heatMap.root.append(this.light);
    const matrix = el("div", "pl-gram", this.heatMap.root, this.table);
    host.root.append(this.working.root, matrix, this.cost);
  }

  /** @param {number} step */
  lines(step) {
    // The test's terms are the entries of the hidden row.
    const hidden = this.host.choices().hide && this.data.gram;
    return [
      updateHeading(this.model, step),
      hidden ? BLANK : testLine(this.model, this.data, step),
    ];
  }

  load() {
    super.load();
    const { gram } = this.data;
    this.heatMap.root.hidden = Boolean(gram);
    this.table.hidden = !gram;
    const points = range(gram ? this.model.size : 0);
    const name = (/** @type {number} */ i) => el("th", {}, String(i + 1));
    const rows = points.map((i) => el("tr", {}, name(i), ...points.map(() => el("td"))));
    this.table.replaceChildren(el("tr", {}, el("th", {}, "G"), ...points.map(name)), ...rows);
    this.step = 0;
    this.drawHeatMap();
  }

  extend() {
    super.extend();
    write(this.cost, this.model.hidesLater ? "" : this.data.cost);
  }

  /** @param {number} step */
  show(step) {
    super.show(step);
    this.step = step;
    this.showRow();
  }

  showRow() {
    const { model, step } = this;
    const { hide } = this.host.choices();
    const inUse = step && !model.batch ? model.run.picks[step - 1] : null;
    // Where no row is in use, the question is about the first.
    const row = hide ? (inUse ?? 0) : inUse;
    const { gram } = this.data;
    if (gram) {
      const digits = model.settings.kernel === "rbf" ? 2 : 5;
      for (const [i, line] of [...this.table.rows].slice(1).entries()) {
        line.classList.toggle("pl-current", i === row);
        // G is symmetric, so the row's column would give it away.
        for (const [j, cell] of [...line.cells].slice(1).entries()) {
          const hidden = hide && (i === row || j === row);
          write(cell, hidden ? "?" : exact(gram[i * model.size + j], digits));
        }
      }
      return;
    }
    const { left, top, width } = this.square;
    const each = width / model.size;
    this.light.hidden = row === null;
    this.light.classList.toggle("pl-covers", hide);
    this.light.style.inset = `${top + each * (row ?? 0)}px auto auto ${left}px`;
    this.light.style.width = `${width}px`;
    this.light.style.height = `${each}px`;
  }

  drawHeatMap() {
    const sketch = this.heatMap;
    const values = this.data.heatMap;
    const room = sketch.clear([40, 74, 8, 22]);
    if (!values || !room) return;
    const { pen } = sketch;
    const { zoom } = theme;
    const side = Math.min(room.width, room.height);
    const left = room.left + (room.width - side) / 2;
    const { top } = room;
    this.square = { left, top, width: side, height: side };
    const [low, high] = extent([0, ...extent(values)]);
    const deepest = largest(values) || 1;
    const scale = range(100).map((i) => high - ((i + 0.5) * (high - low)) / 100);
    const scaleLeft = left + side + 10 * zoom;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(shaded(values, Math.sqrt(values.length), deepest), left, top, side, side);
    pen.drawImage(shaded(scale, 1, deepest), scaleLeft, top, 12 * zoom, side);
    pen.strokeStyle = theme.muted;
    pen.lineWidth = 1;
    pen.strokeRect(left, top, side, side);
    pen.strokeRect(scaleLeft, top, 12 * zoom, side);

    // Points are counted across, and the scale's values go up. Rows are counted down like columns.
    const axes = new Axes(this.square, { x0: 0.5, x1: this.model.size + 0.5, y0: low, y1: high });
    for (const value of ticks(low, high, side / 30))
      sketch.write(
        scaleLeft + 17 * zoom,
        axes.y(value),
        tickWords([tickText(value)], "middle right"),
      );
    for (const point of ticks(1, this.model.size, side / (45 * zoom), 1)) {
      const number = [tickText(point)];
      sketch.write(axes.x(point), top + side + 2, tickWords(number, "bottom center"));
      sketch.write(left - 5, top + axes.x(point) - left, tickWords(number, "middle left"));
    }
    this.showRow();
  }
}
