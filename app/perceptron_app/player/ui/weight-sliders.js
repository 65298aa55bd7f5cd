// A slider for each weight of a line, and one for b if that is learned.

import { largest, range } from "../lists.js";
import { newGesture } from "../session/pending.js";
import { exact, subscript, t } from "../text.js";
import { el, write } from "./dom.js";

/** A slider has at least this many notches on each side of 0. */
const NOTCHES = 20;

/** The next of 1, 2, 5, 10, … that is at least the value. @param {number} value */
function roundUp(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 2, 5].find((times) => times * decade >= value) ?? 10);
}

class Slider {
  name = el("span", "pl-maths");
  input = el("input", { type: "range", max: 0 });
  shown = el("span", "pl-maths");

  /** @param {string} name @param {number} value @param {number} wanted how far it should reach */
  load(name, value, wanted) {
    const { input } = this;
    write(this.name, name);
    input.setAttribute("aria-label", t("Slide {name}", { name }));
    // While it is in use its scale stays, or the knob would jump away from the pointer.
    if (!input.matches(":focus") || Math.abs(value) > Number(input.max)) {
      const reach = roundUp(Math.max(wanted, Math.abs(value)));
      const step = 10 ** Math.floor(Math.log10(reach / NOTCHES));
      Object.assign(input, { min: -reach, max: reach, step });
    }
    if (!input.matches(":active")) input.valueAsNumber = value;
    write(this.shown, exact(value));
  }
}

export class WeightSliders {
  root = el("div", "pl-sliders");
  sliders = range(3).map(() => new Slider());
  /** (w₁, w₂, b), with every change that has been sent. */
  line = [0, 0, 0];
  /** −1 if the textbook writes b as a threshold. */
  biasSign = 1;
  /** One drag is one step for Undo. */
  gesture = newGesture();

  /** @param {(line: number[], gesture: number) => void} send */
  constructor(send) {
    for (const [j, { name, input, shown }] of this.sliders.entries()) {
      this.root.append(name, input, shown);
      input.addEventListener("input", () => {
        this.line[j] = input.valueAsNumber * (j === 2 ? this.biasSign : 1);
        send([...this.line], this.gesture);
      });
      input.addEventListener("change", () => {
        this.gesture = newGesture();
      });
    }
  }

  /** @param {import("../model.js").Model} model */
  load(model) {
    const { notation, settings, points } = model;
    const [w1, w2, b] = model.weights(0);
    this.line = [w1, w2, b];
    this.biasSign = notation.sign;
    const weight = Math.max(Math.abs(w1), Math.abs(w2)) || 1;
    const furthest = largest([...points.X].map(Math.abs)) || 1;
    const [first, second, bias] = this.sliders;
    first.load(`w${subscript(1)}`, w1, 2 * weight);
    second.load(`w${subscript(2)}`, w2, 2 * weight);
    bias.load(notation.symbols.b, notation.sign * b, weight * furthest);
    for (const part of [bias.name, bias.input, bias.shown]) part.hidden = !settings.bias;
  }
}
