// The first update of a student's run that is not the perceptron's.

import { button, el, nameControl, write } from "./dom.js";

/** @typedef {import("../model.js").Model} Model */

/** A mark on the slider, and a button that goes there. */
export class DepartureMark {
  tick = el("i", "pl-departure-tick");
  /** @type {Model["departure"]} */
  departure = null;

  /** @param {(step: number) => void} jump */
  constructor(jump) {
    this.button = button("", () => this.departure && jump(this.departure.step));
    this.button.classList.add("pl-departure-button");
  }

  /** @param {Model["departure"]} departure */
  load(departure) {
    this.departure = departure;
    if (!departure) return;
    write(this.button, departure.label);
    nameControl(this.button, departure.label);
    const isSlip = Boolean(departure.slip);
    for (const part of [this.tick, this.button]) part.classList.toggle("pl-slip", isSlip);
  }

  /** @param {number} length of the slider @param {number} furthest the last step that may show */
  place(length, furthest) {
    const step = this.departure?.step ?? Infinity;
    const hidden = !this.departure || step > furthest;
    this.button.hidden = hidden;
    this.tick.hidden = hidden;
    if (!hidden) this.tick.style.left = `${(100 * step) / (length || 1)}%`;
  }
}

/** The perceptron's arithmetic. A rule that may differ on purpose has it only at that step. */
export class DepartureNote {
  root = el("p", { class: "pl-departure-note", "data-testid": "departure", hidden: "" });

  /** @param {Model} model @param {number} step */
  show({ departure, updates }, step) {
    const stays = departure?.slip && departure.step <= updates;
    this.root.hidden = !(stays || departure?.step === step);
    this.root.classList.toggle("pl-slip", Boolean(departure?.slip));
    write(this.root, departure?.arithmetic ?? "");
  }
}
