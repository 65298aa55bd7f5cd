// A square to draw an image in, with the pointer or with the arrow keys and Space.

import { PIXELS, paint } from "../plot/painter.js";
import { border, cellCorners, imageTraces } from "../plot/pixels.js";
import { closed, coordinates } from "../plot/shapes.js";
import { Sketch } from "../plot/sketch.js";
import { stroke } from "../plot/styles.js";
import { t } from "../text.js";
import { theme } from "../theme.js";

/** @type {Record<string, number[] | undefined>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number[]} spot @param {number[]} from @param {number[]} to */
function distanceToStroke([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(along, 1));
  return Math.hypot(x - x0 - share * dx, y - y0 - share * dy);
}

/** The ink after a stroke of a soft pen, which is as wide as in the scanned digits and in MNIST.
 * @param {number[]} ink @param {number[]} from @param {number[]} to in cells from the top left */
export function withStroke(ink, from, to) {
  const side = Math.sqrt(ink.length);
  const radius = Math.max(0.7, 0.045 * side);
  return ink.map((old, index) => {
    const centre = [(index % side) + 0.5, Math.floor(index / side) + 0.5];
    const fresh = radius + 0.5 - distanceToStroke(centre, from, to);
    return Math.max(old, Math.min(fresh, 1));
  });
}

export class DrawingPad {
  sketch = new Sketch(t("Draw here. Arrow keys move the pen, and Space inks a pixel."), () =>
    this.draw(),
  );
  root = this.sketch.root;
  /** From 0 to 1 for each pixel. @type {number[]} */
  ink = [];
  /** Where the pen is, while it is down. @type {number[] | null} */
  pen = null;
  /** The keyboard's column and row. */
  cursor = [0, 0];

  /** @param {(finished: boolean) => void} changed is told whether the pen has been lifted */
  constructor(changed) {
    const { root } = this;
    this.changed = changed;
    root.classList.add("pl-pad");
    root.setAttribute("role", "application");
    root.tabIndex = 0;
    root.addEventListener("pointerdown", (event) => {
      root.setPointerCapture(event.pointerId);
      this.strokeTo(event);
    });
    root.addEventListener("pointermove", (event) => this.pen && this.strokeTo(event));
    root.addEventListener("lostpointercapture", () => {
      this.pen = null;
      changed(true);
    });
    root.addEventListener("keydown", (event) => this.press(event));
    for (const kind of ["focus", "blur"]) root.addEventListener(kind, () => this.draw());
  }

  get side() {
    return Math.sqrt(this.ink.length);
  }

  /** @returns {import("../plot/pixels.js").Frame} */
  get frame() {
    const { width, height } = this.sketch.size;
    const cell = Math.max(Math.floor((Math.min(width, height) - 2) / this.side), 1);
    return { left: 1, top: 1, cell, side: this.side };
  }

  /** @param {number[]} ink */
  show(ink) {
    this.ink = ink;
    this.draw();
  }

  /** @param {PointerEvent} event */
  strokeTo({ clientX, clientY }) {
    const corner = this.root.getBoundingClientRect();
    const { left, top, cell } = this.frame;
    const spot = [(clientX - corner.left - left) / cell, (clientY - corner.top - top) / cell];
    this.show(withStroke(this.ink, this.pen ?? spot, spot));
    this.pen = spot;
    this.changed(false);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const move = MOVES[event.key];
    if (!move && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation(); // these keys would also move the timeline
    if (move) {
      this.cursor = this.cursor.map((at, j) => Math.max(0, Math.min(at + move[j], this.side - 1)));
      this.draw();
      return;
    }
    this.show(this.ink.with(this.cursorIndex, this.ink[this.cursorIndex] > 0.5 ? 0 : 1));
    this.changed(true);
  }

  get cursorIndex() {
    const [column, row] = this.cursor.map((at) => Math.min(at, this.side - 1));
    return row * this.side + column;
  }

  draw() {
    const { sketch, frame } = this;
    if (!this.ink.length || !sketch.clear([0, 0, 0, 0])) return;
    const traces = [
      ...imageTraces(frame, this.ink, () => theme.text),
      border(frame, theme.muted, 2),
    ];
    if (this.root.matches(":focus-visible")) {
      const corners = closed(cellCorners(frame, this.cursorIndex));
      traces.push({ ...coordinates(corners), ...stroke(theme.ring, 3) });
    }
    for (const trace of traces) paint(sketch.pen, trace, PIXELS);
  }
}
