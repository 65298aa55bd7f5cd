// Predict's probe for data whose features are pixels: a pad, and the image that is drawn on it.

import { inkOf } from "../plot/pixels.js";
import { t } from "../text.js";
import { scoreText } from "./arithmetic.js";
import { button, el } from "./dom.js";
import { DrawingPad } from "./drawing-pad.js";
import { Working } from "./readout.js";

const SHADES = 16;

export class DrawnProbe {
  pad = new DrawingPad((finished) => this.changed(finished));
  answer = new Working();
  clear = button(t("Wipe"), () => {
    this.pad.show(this.pad.ink.map(() => 0));
    this.changed(true);
  });
  /** The image as the features have it, or null while the pad is blank. @type {number[] | null} */
  x = null;
  /** @type {Pixels} */
  pixels = { side: 0, blank: 0, full: 1, credit: "" };
  unanswered = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    this.host = host;
    const beside = el("div", {}, this.answer.root, this.clear);
    this.root = el("div", "pl-drawn", this.pad.root, beside);
  }

  /** @param {Pixels} pixels @param {number[] | null} probe Python's, which may be some strokes behind */
  load(pixels, probe) {
    const pythonIsBehind = this.pad.pen || this.unanswered || !this.host.server;
    if (pythonIsBehind && pixels.side === this.pixels.side) return;
    this.pixels = pixels;
    this.x = probe;
    this.pad.show(probe ? inkOf(probe, pixels) : Array(pixels.side ** 2).fill(0));
  }

  /** @param {import("../model.js").Model} model @param {number} step */
  show(model, step) {
    const score = this.x ? model.score(step, this.x) : null;
    if (score === null) this.answer.show([{ words: t("Draw in the box.") }]);
    else if (Number.isNaN(score))
      this.answer.show([{ words: t("Rounding hides the score here.") }]);
    else {
      const { classes } = model.points;
      const label = model.predicted(score);
      const name = classes[label > 0 ? 0 : 1] || model.label(label);
      this.answer.show([
        { words: t("Predicted class: {label}", { label: name }) },
        `${model.notation.score} ${scoreText(model, score)}`,
      ]);
    }
  }

  /** The score follows the pen at once. Python is told after each stroke, for the link.
   * @param {boolean} finished */
  async changed(finished) {
    const { blank, full } = this.pixels;
    const shades = this.pad.ink.map((ink) => Math.round(ink * SHADES) / SHADES);
    const inUnits = (/** @type {number} */ shade) =>
      Number((blank + shade * (full - blank)).toPrecision(3));
    this.x = shades.some(Boolean) ? shades.map(inUnits) : null;
    this.host.redraw();
    if (!finished) return;
    this.unanswered++;
    const values = this.x ?? [];
    await this.host.server?.ask({ kind: "act", lens: "predict", action: "probe", values });
    this.unanswered--;
  }
}
