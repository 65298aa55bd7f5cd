// Lines of arithmetic, and labelled values that double as a chart's legend.

import { exact, factor, t, vector } from "../text.js";
import { el, write } from "./dom.js";

/** @typedef {import("../model.js").Model} Model */

/** A sentence breaks after its colon, and a formula before "=". @param {string} line */
const breakable = (line) => line.split(line.includes(": ") ? /(?<=: )/ : /(?<= )(?== )/);

/** A block of lines that keeps its height, so that what is below it never jumps. */
export class Working {
  root = el("div", { class: "pl-working", "data-testid": "working" });

  constructor() {
    new ResizeObserver(([{ borderBoxSize }]) => {
      this.root.style.minHeight = `${borderBoxSize[0].blockSize}px`;
    }).observe(this.root);
  }

  /** Makes room for a run's later steps, which have the longest numbers.
   * @param {number} updates @param {(step: number) => string[]} lines */
  reset(updates, lines) {
    this.root.style.minHeight = "";
    for (const step of [updates >> 1, updates]) {
      this.show(lines(step));
      this.root.style.minHeight = `${this.root.offsetHeight}px`;
    }
  }

  /** @param {string[]} lines */
  show(lines) {
    const { root } = this;
    while (root.children.length < lines.length) root.append(el("div"));
    for (const [i, line] of [...root.children].entries()) {
      const pieces = breakable(lines[i] ?? "");
      while (line.children.length < pieces.length) line.append(el("span"));
      for (const [j, piece] of [...line.children].entries()) write(piece, pieces[j] ?? "");
    }
  }
}

/** @param {Model} model @param {number} index */
export const describePoint = (model, index) =>
  `x = ${vector(model.point(index))}, y = ${model.points.y[index] > 0 ? "+1" : "−1"}`;

/** @param {Model} model @param {number} step */
export function updateTitle(model, step) {
  const index = model.run.picks[step - 1];
  const title = t("Update {k} uses point {point}", { k: step, point: index + 1 });
  return `${title}: ${describePoint(model, index)}`;
}

/** @param {Model} model @param {number} step */
export function biasLine({ run, points, settings }, step) {
  if (!settings.bias) return t("The bias is off, so b stays 0.");
  const move = `${exact(settings.eta)}×${factor(points.y[run.picks[step - 1]])}`;
  return `b ← b + ηy = ${exact(run.biases[step - 1])} + ${move} = ${exact(run.biases[step])}`;
}

export class Values {
  root = el("div", { class: "pl-values", "data-testid": "values" });
  /** @type {HTMLElement[]} */
  fields = [];

  /** @param {{ name: string, colour: string, dash?: string }[]} series */
  load(series) {
    this.fields = series.map(() => el("strong"));
    this.root.replaceChildren(
      ...series.map(({ name, colour, dash }, i) => {
        const style = `border-color: ${colour}; border-bottom-style: ${dash ? "dashed" : "solid"}`;
        return el("div", {}, el("span", { style }, name), this.fields[i]);
      }),
    );
  }

  /** @param {string[]} texts */
  show(texts) {
    for (const [i, text] of texts.entries()) write(this.fields[i], text);
  }
}
