// The hard points: one bar for each point, as tall as its α so far.

import { highest, range } from "../lists.js";
import { textWidth } from "../plot/painter.js";
import { Sketch } from "../plot/sketch.js";
import { tickWords, words } from "../plot/styles.js";
import { count, exact, t } from "../text.js";
import { classColour, theme } from "../theme.js";
import { updateHeading } from "../ui/arithmetic.js";
import { el, write } from "../ui/dom.js";
import { growthLine, rebuiltLines } from "../ui/dual-arithmetic.js";
import { DualPicture } from "../ui/dual-picture.js";

const MOST_LABELS = 12;

/** Writes labels on a sketch, but leaves out any that would touch an earlier one. @param {Sketch} sketch */
function labeller(sketch) {
  /** @type {{ x: number, y: number, half: number }[]} */
  const taken = [];
  /** @param {number} wanted @param {number} y @param {Trace} style */
  return (wanted, y, style) => {
    const { size } = style.textfont;
    const half = textWidth(style.text[0], size) / 2 + 3;
    const x = Math.max(half, Math.min(wanted, sketch.size.width - half));
    const touches = taken.some(
      (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 1.2 * size,
    );
    if (touches) return;
    taken.push({ x, y, half });
    sketch.write(x, y, style);
  };
}

/** @extends {DualPicture<"alpha">} */
export class HardPoints extends DualPicture {
  sketch = new Sketch(t("Hard points"), () => this.drawBars());
  mostUsed = el("p", { class: "pl-small", "data-testid": "most-used" });
  step = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.working.root, this.sketch.root, this.mostUsed);
  }

  /** @param {number} step */
  lines(step) {
    const { model, data } = this;
    return [
      updateHeading(model, step),
      growthLine(model, data, step),
      ...rebuiltLines(model, data, step),
    ];
  }

  /** @param {number} step */
  show(step) {
    super.show(step);
    this.step = step;
    const hits = this.model.hits(step);
    const points = highest(hits, 3).map((i) => `${i + 1} (×${count(hits[i])})`);
    write(this.mostUsed, t("Most used points: {points}", { points: points.join(", ") || "–" }));
    this.drawBars();
  }

  drawBars() {
    const { model, sketch } = this;
    const { size, points, notation } = model;
    const box = { x0: 0.5, x1: size + 0.5, y0: 0, y1: this.mostHits };
    const axes = sketch.begin([18, 18, 24, 42], box);
    if (!axes) return;
    const hits = model.hits(this.step);
    const floor = axes.y(0);
    sketch.bars(axes, hits, (i) => classColour(points.y[i]));
    sketch.rule(0, axes.rect.left, floor, axes.rect.width, 1);
    sketch.caption(axes, t("{alpha} of each point", { alpha: notation.symbols.dual }));

    const label = labeller(sketch);
    const few = size <= MOST_LABELS;
    const gap = 11 * theme.zoom;
    for (const i of [...highest(hits, MOST_LABELS), ...(few ? range(size) : [0, size - 1])]) {
      const x = axes.x(i + 1);
      label(x, floor + gap, tickWords([String(i + 1)]));
      const alpha = exact(this.data.multiples[hits[i]]);
      if (hits[i] || few) label(x, axes.y(hits[i]) - gap, words([alpha]));
    }
  }
}
