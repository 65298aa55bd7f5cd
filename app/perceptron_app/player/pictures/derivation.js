// The two inequalities of Novikoff's proof, line by line, with this step's numbers.

import { landmarks } from "../stage/layers.js";
import { about, brief, isBrief, sum } from "../text.js";
import { BLANK } from "../ui/arithmetic.js";
import { el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";

/** @param {ProofLine} line @param {number} step */
function numbers({ terms, right, atMost }, step) {
  const left = terms.map((values) => values[step]);
  const total = right[step];
  if (Number.isNaN(total)) return BLANK;
  if (!left.length) return about(total);
  const equals = [...left, total].every(isBrief) ? "=" : "≈";
  return `${sum(left.map(brief))} ${atMost ? "≤" : equals} ${brief(total)}`;
}

/** @extends {Picture<"derivation">} */
export class Derivation extends Picture {
  sheet = el("div", { class: "pl-derivation", "data-testid": "derivation" });
  /** @type {{ line: ProofLine, field: HTMLElement }[]} */
  fields = [];

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.sheet);
  }

  load() {
    this.fields = [];
    const sections = this.data.parts.map(({ heading, lines }) =>
      el("section", {}, el("strong", {}, heading), ...lines.map((line) => this.row(line))),
    );
    this.sheet.replaceChildren(...sections);
  }

  /** @param {ProofLine} line */
  row(line) {
    const field = el("output", { "aria-live": "off" });
    this.fields.push({ line, field });
    const look = line.follows ? "pl-maths pl-follows" : "pl-maths";
    return el("div", look, el("span", {}, line.formula), field);
  }

  /** @param {number} step */
  show(step) {
    for (const { line, field } of this.fields) write(field, numbers(line, step));
  }

  /** @param {number} _ @param {Geometry} geometry */
  layers(_, geometry) {
    return landmarks(this.model, this.data, geometry);
  }
}
