// A box of the plane, shown in a rectangle of pixels. The stage and every flat picture use this.

import { paint } from "./painter.js";

/** @typedef {{ left: number, top: number, width: number, height: number }} Rect */

/** The box, widened about its middle until both axes have one scale. @param {Box} box @param {Rect} rect */
function withEqualScales({ x0, x1, y0, y1 }, { width, height }) {
  const unit = Math.max((x1 - x0) / width, (y1 - y0) / height);
  const dx = (unit * width - (x1 - x0)) / 2;
  const dy = (unit * height - (y1 - y0)) / 2;
  return { x0: x0 - dx, x1: x1 + dx, y0: y0 - dy, y1: y1 + dy };
}

export class Axes {
  /** @param {Rect} rect @param {Box} box @param {boolean} [equal] whether the axes share a scale */
  constructor(rect, box, equal = false) {
    this.rect = rect;
    this.box = equal ? withEqualScales(box, rect) : box;
    const { x0, x1, y0, y1 } = this.box;
    /** The data's units in one pixel across, and in one pixel up. */
    this.pixel = [(x1 - x0) / rect.width, (y1 - y0) / rect.height];
  }

  /** Pixels from the left. @param {number} value */
  x(value) {
    return this.rect.left + (value - this.box.x0) / this.pixel[0];
  }

  /** Pixels from the top. @param {number} value */
  y(value) {
    return this.rect.top + (this.box.y1 - value) / this.pixel[1];
  }

  /** The spot under a pointer. @param {{ clientX: number, clientY: number }} pointer
   * @param {Element} holder the element from whose corner the pixels are counted */
  spotAt({ clientX, clientY }, holder) {
    const { left, top } = holder.getBoundingClientRect();
    const x = this.box.x0 + (clientX - left - this.rect.left) * this.pixel[0];
    const y = this.box.y1 - (clientY - top - this.rect.top) * this.pixel[1];
    return [x, y];
  }

  /** @param {Numbers} a @param {Numbers} b */
  pixelsBetween(a, b) {
    return Math.hypot((a[0] - b[0]) / this.pixel[0], (a[1] - b[1]) / this.pixel[1]);
  }

  /** Paints traces, cut off at the rectangle's edge. @param {CanvasRenderingContext2D} pen @param {Trace[]} traces */
  paint(pen, traces) {
    const { left, top, width, height } = this.rect;
    pen.save();
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    for (const trace of traces) paint(pen, trace, this);
    pen.restore();
  }
}
