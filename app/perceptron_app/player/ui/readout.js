// Lines of arithmetic, and labelled values that double as a chart's legend.

import { el, write } from "./dom.js";

/** A line as plain text. @param {Line} line */
export const lineText = (line) =>
  typeof line === "string" ? line : [line.words, line.formula].filter(Boolean).join(": ");

/** Sets words in the page's type and formulas in the mathematics'. Each piece stays whole if it can:
 * a line breaks after the words, or before an "=". @param {Element} element @param {Line} line */
export function writeLine(element, line) {
  let pieces;
  if (typeof line === "string") pieces = ["", ...line.split(/(?<= )(?== )/)];
  else pieces = line.formula ? [`${line.words}: `, line.formula] : [line.words];
  while (element.children.length < pieces.length)
    element.append(el("span", element.children.length ? "pl-maths" : ""));
  for (const [i, piece] of [...element.children].entries()) write(piece, pieces[i] ?? "");
}

/** A block of lines that keeps its height, so that what is below it never jumps. */
export class Working {
  root = el("div", { class: "pl-working", "data-testid": "working" });

  /** @param {{ headed?: boolean }} [options] whether the first line is a heading */
  constructor({ headed = true } = {}) {
    this.root.classList.toggle("pl-headed", headed);
    new ResizeObserver(([{ borderBoxSize }]) => {
      this.root.style.minHeight = `${borderBoxSize[0].blockSize}px`;
    }).observe(this.root);
  }

  /** Makes room for a run's later steps, which have the longest numbers.
   * @param {number} updates @param {(step: number) => Line[]} lines */
  makeRoom(updates, lines) {
    this.root.style.minHeight = "";
    for (const step of [Math.floor(updates / 2), updates]) {
      this.show(lines(step));
      this.root.style.minHeight = `${this.root.offsetHeight}px`;
    }
  }

  /** @param {Line[]} lines */
  show(lines) {
    const { root } = this;
    while (root.children.length < lines.length) root.append(el("div"));
    for (const [i, line] of [...root.children].entries()) writeLine(line, lines[i] ?? "");
  }
}

export class Values {
  root = el("div", { class: "pl-values", "data-testid": "values" });
  /** @type {HTMLElement[]} */
  fields = [];

  /** @param {{ name: Line, colour?: string, dash?: string }[]} series a colour makes it a key */
  load(series) {
    this.fields = series.map(() => el("strong"));
    const cells = series.map(({ name, colour, dash }, i) => {
      const style = colour ? `border-bottom: 3px ${dash ? "dashed" : "solid"} ${colour}` : "";
      const label = el("span", { style });
      writeLine(label, name);
      return el("div", {}, label, this.fields[i]);
    });
    this.root.replaceChildren(...cells);
  }

  /** @param {string[]} texts */
  show(texts) {
    for (const [i, text] of texts.entries()) write(this.fields[i], text);
  }
}
