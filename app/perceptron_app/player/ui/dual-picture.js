// What the dual form's pictures share: lines of arithmetic above them, and halos on the stage.
// lenses/dual_form.py writes the lines, and the numbers are put in here.

import { halos, mostHits } from "../stage/layers.js";
import { abridged, exact, factor, fill, subscript, sum, t, vector } from "../text.js";
import { BLANK, scoredLine, wAt } from "./arithmetic.js";
import { Picture } from "./picture.js";
import { Working } from "./readout.js";

/** @template {"dual_table" | "alpha" | "gram"} Name @extends {Picture<Name>} */
export class DualPicture extends Picture {
  working = new Working();
  mostHits = 1;

  /** Which lines the picture shows. @param {number} _step @returns {Line[]} */
  lines(_step) {
    return [];
  }

  load() {
    this.working.makeRoom(this.model.updates, (step) => this.lines(step));
  }

  extend() {
    this.mostHits = mostHits(this.model);
  }

  /** @param {number} step */
  show(step) {
    this.working.show(this.lines(step));
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    return halos(this.model, this.mostHits, step, geometry);
  }

  /** Each term αⱼyⱼ × something, for the points used by this step.
   * @param {number} step @param {(index: number) => string} something @param {number} most */
  terms(step, something, most) {
    const { model } = this;
    const support = model.support(step);
    const hits = model.hits(step);
    const signed = (/** @type {number} */ j) => model.points.y[j] * this.data.multiples[hits[j]];
    return abridged(support, (j) => `${exact(signed(j))}×${something(j)}`, most);
  }

  /** @param {number} step @returns {Line} */
  testLine(step) {
    const { model } = this;
    const { gram, test } = this.data;
    if (!step || model.batch) return BLANK;
    const index = model.run.picks[step - 1];
    const products = gram
      ? this.terms(step - 1, (j) => factor(gram[j * model.size + index]), 4)
      : [];
    const terms = sum([...products, exact(model.run.biases[step - 1])]);
    const score = model.points.y[index] * model.run.tests[step - 1];
    return scoredLine(model, test, index, score, { i: subscript(index + 1), terms });
  }

  /** @param {number} step @returns {Line} */
  growthLine(step) {
    const { model } = this;
    const { multiples, growth } = this.data;
    const alpha = model.notation.symbols.dual;
    if (!step) return `${alpha} = 0`;
    const each = exact(multiples[1]);
    if (model.batch)
      return {
        words: t("Each of their {alpha} grows by {step}.", { alpha: `${alpha}ᵢ`, step: each }),
      };
    const index = model.run.picks[step - 1];
    const hits = model.hits(step)[index];
    const before = exact(multiples[hits - 1]);
    return fill(growth, {
      i: subscript(index + 1),
      before,
      step: each,
      after: exact(multiples[hits]),
    });
  }

  /** w from α. A kernel has no such line. @param {number} step @returns {Line[]} */
  rebuiltLines(step) {
    const { model } = this;
    const { rebuilt } = this.data;
    if (!rebuilt) return [];
    if (!step) return [BLANK];
    const terms = sum(this.terms(step, (j) => vector(model.point(j)), 3));
    const line = fill(rebuilt, { start: wAt(model, 0), terms, w: wAt(model, step) });
    return [line.replace("+ −", "− ")];
  }
}
