// A scene in three dimensions that can be turned. It is painted like a flat one, so that a step
// costs no more, and it needs no WebGL.

import { range } from "../lists.js";
import { plotText } from "../text.js";
import { theme } from "../theme.js";
import { el } from "../ui/dom.js";
import { Camera, POSE, poseFacing } from "./camera.js";
import { freshPen, PIXELS, paint } from "./painter.js";
import { closed, coordinates, planeIn } from "./shapes.js";
import { area, onResize, pixelLayout, stroke } from "./styles.js";
import { walls } from "./walls.js";

const RADIANS_PER_PIXEL = 0.008;

/** A plane's piece inside the ranges. Markers listed before it are painted over it if they are in front.
 * @param {Numbers} weights @param {number[][]} ranges @param {string} colour @param {number} opacity @returns {Trace} */
export const sheet = (weights, ranges, colour, opacity) => ({
  ...coordinates(closed(planeIn(weights, ranges)), 3),
  ...area(colour, opacity),
  ...stroke(colour, 2),
  divides: weights,
});

/** Only some of a trace's markers. @param {Trace} trace @param {number[]} places @returns {Trace} */
function some(trace, places) {
  const pick = (/** @type {Loose} */ all) => (Array.isArray(all) ? places.map((i) => all[i]) : all);
  const { x, y, z, text, marker } = trace;
  const sized = { ...marker, size: pick(marker.size) };
  return { ...trace, x: pick(x), y: pick(y), z: pick(z), text: pick(text), marker: sized };
}

/** The traces in the order of painting: what is behind any sheet, the sheet, and what is in front.
 * @param {Trace[]} traces @param {number[]} toward the direction of the viewer */
function backToFront(traces, toward) {
  const at = traces.findIndex((trace) => trace.divides);
  if (at < 0) return traces;
  const { divides, ...plane } = traces[at];
  const [a, b, c, d] = divides;
  const viewersSide = a * toward[0] + b * toward[1] + c * toward[2];
  const behind = [];
  const inFront = [];
  for (const trace of traces.slice(0, at)) {
    if (!trace.mode.startsWith("markers")) {
      behind.push(trace);
      continue;
    }
    const { x, y, z } = trace;
    /** @type {Record<"far" | "near", number[]>} */
    const sides = { far: [], near: [] };
    for (let i = 0; i < x.length; i++) {
      const near = viewersSide * (a * x[i] + b * y[i] + c * z[i] + d) >= 0;
      sides[near ? "near" : "far"].push(i);
    }
    behind.push(some(trace, sides.far));
    // A class has one entry in a downloaded picture's legend, even if it is in two parts.
    inFront.push({ ...some(trace, sides.near), name: sides.far.length ? undefined : trace.name });
  }
  return [...behind, plane, ...inFront, ...traces.slice(at + 1)];
}

export class Space {
  still = el("canvas");
  moving = el("canvas");
  root = el("div", "pl-plot pl-space", this.still, this.moving);
  ranges = range(3).map(() => [-1, 1]);
  titles = ["", "", ""];
  equal = true;
  /** The pose that it starts in, and the one that the user has turned it to. */
  home = POSE;
  /** @type {import("./camera.js").Pose | null} */
  turned = null;
  /** For a picture file: a flat Plotly layout whose units are pixels. @type {Trace | null} */
  layout = null;
  /** @type {Trace[]} */
  traces = [];
  /** All that the walls depend on, as it was when they were last painted. */
  wallsKey = "";

  constructor() {
    const { root } = this;
    onResize(
      root,
      () => this.layout,
      () => {
        this.measure();
        this.plot(this.traces);
      },
    );
    let last = { clientX: 0, clientY: 0 };
    root.addEventListener("pointerdown", (event) => {
      root.setPointerCapture(event.pointerId);
      last = event;
    });
    root.addEventListener("pointermove", (event) => {
      if (!root.hasPointerCapture(event.pointerId)) return;
      const turn = this.pose.turn - (event.clientX - last.clientX) * RADIANS_PER_PIXEL;
      const tilt = this.pose.tilt + (event.clientY - last.clientY) * RADIANS_PER_PIXEL;
      last = event;
      this.look({ ...this.pose, turn, tilt: Math.max(-1.5, Math.min(tilt, 1.5)) });
    });
    root.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(1.1 ** Math.sign(event.deltaY));
      },
      { passive: false },
    );
  }

  get pose() {
    return this.turned ?? this.home;
  }

  /** @param {import("./camera.js").Pose | null} pose null goes back to the start */
  look(pose) {
    this.turned = pose;
    this.plot(this.traces);
  }

  /** @param {number} factor above 1 zooms out */
  zoom(factor) {
    this.look({ ...this.pose, zoom: Math.max(0.5, Math.min(this.pose.zoom / factor, 30)) });
  }

  /** Starts from a side where a plane with this normal is seen to divide.
   * @param {Numbers | null} normal */
  face(normal) {
    const spans = this.ranges.map(([low, high]) => (this.equal ? 1 : high - low));
    this.home = poseFacing(spans.map((span, j) => span * (normal?.[j] ?? 0)));
  }

  /** @param {number[][]} ranges @param {string[]} titles @param {boolean} [equal] whether the axes share a scale */
  frame(ranges, titles, equal = true) {
    Object.assign(this, { ranges, titles, equal });
    if (!this.layout) this.measure();
  }

  measure() {
    this.layout = pixelLayout(this.root);
  }

  get camera() {
    return new Camera(this.ranges, this.equal, this.pose, /** @type {Loose} */ (this.layout));
  }

  /** Traces in pixels, in the order of painting. @param {Trace[]} traces */
  flatten(traces) {
    const { camera } = this;
    const drawn = traces.filter((trace) => trace.x?.length);
    return backToFront(drawn, camera.toward).map((trace) => camera.flatten(trace));
  }

  /** The whole picture as the user has turned it. @param {Trace[]} traces @param {boolean} markup whether Plotly is to read it */
  figure(traces, markup) {
    const titles = markup ? this.titles.map(plotText) : this.titles;
    return [...walls(this.camera, titles), ...this.flatten(traces)];
  }

  /** @param {CanvasRenderingContext2D} pen @param {Trace[]} traces in pixels */
  paintWith(pen, traces) {
    for (const trace of traces) paint(pen, trace, PIXELS);
  }

  /** @param {Trace[]} traces */
  plot(traces) {
    this.traces = traces;
    if (!this.layout) return;
    const { width, height } = this.layout;
    const key = JSON.stringify([
      this.ranges,
      this.titles,
      this.equal,
      this.pose,
      this.layout,
      theme,
    ]);
    if (key !== this.wallsKey)
      this.paintWith(freshPen(this.still, width, height), walls(this.camera, this.titles));
    this.wallsKey = key;
    this.paintWith(freshPen(this.moving, width, height), this.flatten(traces));
  }
}
