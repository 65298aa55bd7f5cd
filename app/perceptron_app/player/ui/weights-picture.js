// What the pictures of weight space share: the update as one sum, the path of ŵ, a key, and a flat
// view in which each point is a wall.

import { range } from "../lists.js";
import { contains, coordinates, splitBox } from "../plot/shapes.js";
import { Sketch } from "../plot/sketch.js";
import { area, labelled, marker, pointer, stroke } from "../plot/styles.js";
import { t, vector } from "../text.js";
import { classColour, faded, theme } from "../theme.js";
import { added, updateLine } from "./arithmetic.js";
import { el, write } from "./dom.js";
import { Picture } from "./picture.js";
import { Working } from "./readout.js";

export const MOST_WALLS = 30;
const RECENT_STEPS = 60;

/** @param {string} name @param {string} shape @param {string} colour @param {string} [other] the right half's */
function keyEntry(name, shape, colour, other = colour) {
  const style = `background: linear-gradient(90deg, ${colour} 50%, ${other} 50%)`;
  return el("span", {}, el("i", { class: shape, style }), name);
}

/** @template {"space" | "cone"} Name @extends {Picture<Name>} */
export class WeightsPicture extends Picture {
  working = new Working({ headed: false });
  sketch = new Sketch(t("Weights"), () => this.drawFlat());
  lost = el("div", "pl-words");
  key = el("div", { class: "pl-key", "data-testid": "key" });
  caveat = el("p", "pl-small");
  /** @type {import("../plot/axes.js").Axes | null} */
  axes = null;
  step = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.sketch.root.append(this.lost);
    host.root.append(this.working.root, this.sketch.root, this.key, this.caveat);
  }

  /** The weights that are learned. @param {number} step */
  weightsAt(step) {
    return [...this.model.weights(step).subarray(0, this.data.axes.length)];
  }

  /** Where ŵ is in this view. NaN if it has no place there. @param {number} step */
  spotAt(step) {
    return this.weightsAt(step);
  }

  /** A point's wall in this view. The weights that get it right are on its positive side.
   * @param {number} index @returns {Numbers} */
  wallOf(index) {
    const { model } = this;
    const augmented = [...model.point(index), 1].slice(0, this.data.axes.length);
    return [...augmented.map((value) => value * model.points.y[index]), 0];
  }

  /** Whether the origin has a place in this view. */
  get hasOrigin() {
    return true;
  }

  /** Draws what holds still in the flat view, and sets `axes`. */
  drawFlat() {}

  /** @param {number} step */
  addition(step) {
    const after = vector(this.weightsAt(step));
    if (!step) return `ŵ = ${after}`;
    const before = vector(this.weightsAt(step - 1));
    const x = vector(added(this.model, step).slice(0, this.data.axes.length));
    return updateLine(this.model, "augmented", step, { before, x, after });
  }

  load() {
    this.step = 0;
    this.working.makeRoom(this.model.updates, (step) => [this.addition(step)]);
  }

  /** @param {{ solutions: boolean, flat: boolean }} drawn */
  showKey({ solutions, flat }) {
    const wall = flat ? t("a point's limit") : t("this point's limit");
    this.key.replaceChildren(
      solutions ? keyEntry(t("solutions"), "pl-fill", theme.good) : "",
      keyEntry(t("this update"), "", theme.ring),
      keyEntry(t("earlier"), this.hasOrigin ? "" : "pl-dot", theme.muted),
      keyEntry(wall, "", theme.positive, theme.negative),
      flat ? keyEntry(t("this point is wrong"), "pl-fill", theme.wrong) : "",
    );
  }

  /** The point whose wall the update at this step crosses, if there is just one. */
  get wallInUse() {
    return this.step && !this.model.batch ? this.model.run.picks[this.step - 1] : null;
  }

  /** @param {Iterable<number>} indices @param {Box} box @returns {Trace[]} */
  walls(indices, box) {
    return [...indices].map((index) => ({
      ...coordinates(splitBox(this.wallOf(index), box).line),
      ...stroke(faded(classColour(this.model.points.y[index]), 0.55), 1.2),
    }));
  }

  /** The way so far, this update, and ŵ. @returns {Trace[]} */
  path() {
    const { step } = this;
    const now = this.spotAt(step);
    /** Nothing is drawn if one of the spots has no place. @param {number[][]} list */
    const spots = (list) => coordinates(list.flat().some(Number.isNaN) ? [] : list, now.length);
    const first = Math.max(0, step - RECENT_STEPS);
    const earlier = range(step - first, first).map((k) => this.spotAt(k));
    // Across a cut cone the steps are long, and lines between them would hide it.
    const trail = this.hasOrigin
      ? { ...spots(earlier), ...stroke(faded(theme.muted, 0.7), 1.3) }
      : {
          ...spots(earlier.filter(([x]) => !Number.isNaN(x))),
          ...marker("circle", theme.muted, 6),
        };
    return [
      trail,
      { ...spots(this.hasOrigin ? [[0, 0, 0], now] : []), ...stroke(theme.text, 2) },
      { ...spots(step ? [this.spotAt(step - 1), now] : []), ...pointer(theme.ring, 3.5) },
      { ...spots([now]), ...labelled(marker("circle", theme.text, 9), ["ŵ"], { maths: true }) },
    ];
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    this.working.show([this.addition(step)]);
    this.drawStep();
  }

  drawStep() {
    const { axes, wallInUse } = this;
    if (!axes) return;
    const traces = [];
    if (wallInUse !== null) {
      const { negative, line } = splitBox(this.wallOf(wallInUse), axes.box);
      traces.push({ ...coordinates(negative), ...area(theme.wrong, 0.08) });
      traces.push({
        ...coordinates(line),
        ...stroke(classColour(this.model.points.y[wallInUse]), 2.5),
      });
    }
    this.sketch.paintOver(axes, [...traces, ...this.path()]);
    write(
      this.lost,
      contains(axes.box, this.spotAt(this.step)) ? "" : t("ŵ is outside this view."),
    );
  }
}
