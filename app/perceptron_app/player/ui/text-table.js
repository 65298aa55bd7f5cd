// A table of numbers and formulas, with columns as wide as a sample of its rows needs.

import { range } from "../lists.js";
import { textWidth } from "../plot/painter.js";
import { theme } from "../theme.js";
import { write } from "./dom.js";
import { lineText } from "./readout.js";
import { Table } from "./table.js";

const FOLDED_PIXELS = 48;
const TYPE_PIXELS = 14.4;
const MOST_SAMPLES = 40;

/** @param {number[]} widths */
const total = (widths) => widths.reduce((sum, width) => sum + width, 0);

export class TextTable extends Table {
  /** The pixels that each column needs. @type {number[]} */
  widths = [];
  /** Whether the last column may have a line of its own, and whether it has, for lack of room. */
  mayFold = false;
  folded = false;

  get rowHeight() {
    return this.folded ? Math.round(FOLDED_PIXELS * theme.zoom) : super.rowHeight;
  }

  /** @param {Line[]} titles @param {number} length @param {(index: number) => string[]} cells
   * @param {boolean} [mayFold] */
  loadText(titles, length, cells, mayFold = false) {
    const samples = Math.min(length, MOST_SAMPLES);
    const rows = range(samples).map((i) => cells(length - 1 - Math.floor((i * length) / samples)));
    const size = TYPE_PIXELS * theme.zoom;
    this.mayFold = mayFold;
    this.widths = titles.map((title, j) => {
      const texts = rows.map((row) => row[j].replace(/\d/g, "0"));
      const longest = texts.sort((a, b) => b.length - a.length).slice(0, 3);
      // Rows that were not sampled may have a sign or a digit more.
      const spare = length > samples && longest[0].length > 8 ? 1.8 : 0.8;
      const widest = Math.max(...longest.map((text) => textWidth(text, size, true)));
      const head = textWidth(lineText(title), size, typeof title === "string");
      return Math.ceil(Math.max(head + 0.8 * size, widest + spare * size));
    });
    this.body.classList.add("pl-maths");
    this.load(titles, length, (row, index) => {
      for (const [j, text] of cells(index).entries()) write(row.children[j], text);
    });
  }

  /** No text is ever cut: a table too wide even when folded scrolls sideways. */
  arrange() {
    let { widths } = this;
    this.folded = this.mayFold && this.width > 0 && total(widths) > this.width;
    this.root.classList.toggle("pl-folded", this.folded);
    if (this.folded) {
      // The last column goes below all but the first, which must be wide enough between them.
      const above = widths.slice(0, -1);
      const lacking = Math.max(widths[widths.length - 1] - total(above.slice(1)), 0);
      widths = above.with(-1, above[above.length - 1] + lacking);
    }
    this.columns = widths.map((width) => `minmax(${width}px, ${width + 60}fr)`).join(" ");
    super.arrange();
  }
}
