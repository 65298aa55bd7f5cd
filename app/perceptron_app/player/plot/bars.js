// One bar for each point, showing how often it has been used so far.

import { extent } from "../model.js";
import { classColour, theme } from "../theme.js";
import { el } from "../ui/dom.js";
import { freshPen } from "./painter.js";

const LABELLED_PIXELS = 22;

export class Bars {
  canvas = el("canvas");
  root = el("div", "pl-plot pl-bars", this.canvas);
  size = { width: 0, height: 0 };
  /** @type {(step: number) => void} */
  draw = () => {};
  step = 0;

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.draw(this.step);
    }).observe(this.root);
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    this.draw(step);
  }

  /** @param {import("../model.js").Model} model @param {(hits: number) => string} value */
  load(model, value) {
    const most = Math.max(extent(model.hits(model.updates))[1], 1);
    this.step = 0;
    this.draw = (step) => {
      const { width, height } = this.size;
      if (!width) return;
      const pen = freshPen(this.canvas, width, height);
      const [hits, slot, line] = [model.hits(step), width / model.size, 16 * theme.zoom];
      const floor = height - line;
      const roomy = slot >= LABELLED_PIXELS * theme.zoom;
      const bar = Math.min(Math.max(slot * 0.7, 1.5), 40);
      pen.font = `${13 * theme.zoom}px ${theme.font}`;
      pen.textAlign = "center";
      for (let i = 0; i < model.size; i++) {
        if (!hits[i] && !roomy) continue;
        const [x, tall] = [(i + 0.5) * slot, ((floor - line) * hits[i]) / most];
        pen.fillStyle = classColour(model.points.y[i]);
        pen.fillRect(x - bar / 2, floor - tall, bar, tall);
        if (!roomy) continue;
        pen.fillStyle = theme.text;
        pen.fillText(value(hits[i]), x, floor - tall - 3);
        pen.fillStyle = theme.muted;
        pen.fillText(String(i + 1), x, height - 2);
      }
      pen.fillStyle = theme.muted;
      pen.fillRect(0, floor, width, 1);
      if (roomy) return;
      pen.textAlign = "right";
      pen.fillText(String(model.size), width, height - 2);
      pen.textAlign = "left";
      pen.fillText("1", 0, height - 2);
    };
  }
}
