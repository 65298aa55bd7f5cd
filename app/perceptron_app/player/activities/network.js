// Two layers: the hidden units' lines are dragged on the stage, and Python learns the output unit.

import { between, clipped, coordinates, cornersOf } from "../plot/shapes.js";
import { area, pointer, stroke, words } from "../plot/styles.js";
import { newGesture } from "../session/pending.js";
import { dragHandle, handlesOn, handleTrace } from "../stage/handles.js";
import { equation, subscript, t } from "../text.js";
import { classColour, theme } from "../theme.js";
import { button, el } from "../ui/dom.js";
import { CORNERS, HiddenSquare } from "../ui/hidden-square.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";

const UNITS = [0, 1];
const ARROW_PIXELS = 24;

/** @param {number} unit */
const unitName = (unit) => `h${subscript(unit + 1)}`;

/** @extends {Picture<"network">} */
export class Network extends Picture {
  /** @type {(keyof StageParts)[]} */
  replaces = ["line", "arrow"];
  fields = el("div", "pl-units pl-maths");
  /** For w₁, w₂ and b of each unit in turn. @type {HTMLInputElement[]} */
  inputs = [];
  gates = button(t("Use OR and NAND"), () => this.send(this.data.gates));
  working = new Working({ headed: false });
  square = new HiddenSquare();
  /** The two units' lines. During a drag they are ahead of Python's. @type {number[][]} */
  lines = [];
  /** Each line's two handles. @type {number[][][]} */
  handles = [];
  /** The units of the last drag. On any others, as after Undo, the handles are placed afresh. */
  dragged = new Set();

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    const controls = el("div", "pl-unit-controls", this.fields, host.server ? this.gates : "");
    host.root.append(controls, this.working.root, this.square.sketch.root);
  }

  /** @param {(number | string)[]} values @param {number} [gesture] */
  send(values, gesture) {
    if (gesture) this.dragged.add(values.join());
    else this.dragged.clear();
    this.host.server?.send({ kind: "act", lens: "network", action: "units", values, gesture });
  }

  /** A unit's inequality, with a field for each weight. The arrow keys nudge it. @param {number} unit */
  unitRow(unit) {
    const inputs = ["w₁", "w₂", "b"].map((weight) => {
      const name = t("{weight} of {unit}", { weight, unit: unitName(unit) });
      const input = el("input", {
        type: "number",
        step: 0.1,
        class: "pl-input",
        "aria-label": name,
      });
      input.readOnly = !this.host.server;
      input.addEventListener("change", () => this.send(this.inputs.map(({ value }) => value)));
      return input;
    });
    this.inputs.push(...inputs);
    const [w1, w2, b] = inputs;
    const { x } = this.model.notation.symbols;
    return el("div", {}, `${unitName(unit)}:`, w1, `${x}₁ +`, w2, `${x}₂ +`, b, "≥ 0");
  }

  load() {
    const { model, data, fields } = this;
    if (!fields.textContent.includes(`${model.notation.symbols.x}₁`)) {
      this.inputs = [];
      fields.replaceChildren(...UNITS.map((unit) => this.unitRow(unit)));
    }
    for (const [j, input] of this.inputs.entries()) input.value = String(data.units[j]);
    if (!this.dragged.has(data.units.join())) this.dragged.clear();
    if (!this.dragged.size) this.lines = [data.units.slice(0, 3), data.units.slice(3)];
    this.gates.hidden = model.points.X.some((value) => value !== 0 && value !== 1);
    this.square.load(model, data.hidden);
  }

  /** @param {number} step */
  show(step) {
    const formula = equation(this.model.weights(step), "h");
    this.working.show([{ words: t("The output unit's score"), formula }]);
    this.square.show(this.model, step);
  }

  /** The part of the plane that lands on each corner, in the colour of the network's answer.
   * @param {number} step @param {Box} box @returns {Trace[]} */
  regions(step, box) {
    const { model } = this;
    return CORNERS.flatMap((corner) => {
      const score = model.score(step, corner);
      if (!score && model.settings.tie === "mistake") return [];
      let region = cornersOf(box);
      for (const [unit, line] of this.lines.entries()) {
        const sign = corner[unit] ? 1 : -1;
        // A unit whose weights are all 0 answers 1 everywhere.
        if (sign < 0 && !line.some(Boolean)) return [];
        region = clipped(
          line.map((weight) => sign * weight),
          region,
        );
      }
      return { ...coordinates(region), ...area(classColour(model.predicted(score)), 0.11) };
    });
  }

  /** An arrow to the side where a unit answers 1, with its name.
   * @param {number} unit @param {number[]} pixel @returns {Trace[]} */
  arrow(unit, pixel) {
    const [from, to] = this.handles[unit];
    if (!from) return [];
    const start = between(from, to, 0.14);
    const w = pixel.map((size, j) => this.lines[unit][j] * size);
    const [dx, dy] = w.map((part) => (part * theme.zoom) / Math.hypot(...w));
    /** A spot so many pixels along w, and along the line. @param {number} out @param {number} along */
    const spot = (out, along) => [
      start[0] + (out * dx + along * dy) * pixel[0],
      start[1] + (out * dy - along * dx) * pixel[1],
    ];
    const name = words([unitName(unit)], { maths: true, size: 17 });
    return [
      { ...coordinates([start, spot(ARROW_PIXELS, 0)]), ...pointer(theme.text, 2) },
      { ...coordinates([spot(17, 18)]), ...name },
    ];
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    const { box, pixel } = geometry;
    if (!box || !pixel) return [];
    if (!this.dragged.size) this.handles = this.lines.map((line) => handlesOn(line, box));
    return [
      ...this.regions(step, box),
      ...this.lines.map((line) => ({ ...geometry.line(line), ...stroke(theme.text, 2.5) })),
      ...UNITS.flatMap((unit) => this.arrow(unit, pixel)),
      handleTrace(this.host.server ? this.handles.flat() : [], geometry),
    ];
  }

  /** A click adds no point here. */
  tap = () => {};

  /** @param {Press} press */
  grab = ({ near }) => {
    const unit = this.handles.findIndex((pair) => pair.some(near));
    if (unit < 0 || !this.host.server) return null;
    const held = this.handles[unit].findIndex(near);
    const gesture = newGesture();
    return (/** @type {Press} */ press) => {
      const moved = dragHandle(this.handles[unit], held, press);
      if (!moved) return;
      this.handles[unit] = moved.handles;
      this.lines[unit] = moved.line;
      this.send(this.lines.flat(), gesture);
      this.host.redraw();
    };
  };
}
