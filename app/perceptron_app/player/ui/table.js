// A table that builds only the rows in view, so that its length costs nothing.

import { range } from "../model.js";
import { textWidth } from "../plot/painter.js";
import { theme } from "../theme.js";
import { el, write } from "./dom.js";

const ROW_PIXELS = 30;
const FOLDED_PIXELS = 48;
const TYPE_PIXELS = 14.4;
const SPARE_ROWS = 2;

export class Table {
  /** Rows in the page, in order, showing indices from `first`. @type {HTMLElement[]} */
  rows = [];
  first = 0;
  length = 0;
  current = -1;
  top = 0;
  height = 0;
  group = 0;
  width = 0;
  /** What each column of a text table needs, in pixels. @type {number[]} */
  needs = [];
  /** Whether the last column has a line of its own, for lack of room beside the others. */
  folded = false;
  folds = false;
  /** @type {(row: HTMLElement, index: number) => void} */
  fill = () => {};

  /** @param {string} name @param {(index: number) => void} [onPick] */
  constructor(name, onPick) {
    this.head = el("div", { class: "pl-row pl-head", role: "row" });
    this.body = el("div", { class: "pl-rows", role: "rowgroup" });
    const attributes = { class: "pl-table", role: "table", "aria-label": name, tabindex: 0 };
    this.root = el("div", attributes, this.head, this.body);
    this.root.addEventListener("scroll", () => {
      this.top = this.root.scrollTop;
      this.render();
    });
    new ResizeObserver(() => {
      this.height = this.root.clientHeight;
      this.top = this.root.scrollTop;
      this.width = this.root.clientWidth;
      if (this.needs.length) this.arrange();
      this.highlight(this.current);
    }).observe(this.root);
    this.body.classList.toggle("pl-pickable", Boolean(onPick));
    this.body.addEventListener("click", ({ target }) => {
      const place = this.rows.findIndex((row) => row.contains(/** @type {Node} */ (target)));
      if (place >= 0) onPick?.(this.first + place);
    });
  }

  get rowHeight() {
    return Math.round((this.folded ? FOLDED_PIXELS : ROW_PIXELS) * theme.zoom);
  }

  /**
   * @param {string[]} titles @param {string} columns a CSS grid template, or empty to fit `needs`
   * @param {number} length
   * @param {(row: HTMLElement, index: number) => void} fill
   */
  load(titles, columns, length, fill) {
    if (this.head.children.length !== titles.length) this.rows = [];
    if (!this.rows.length) this.body.replaceChildren();
    this.head.replaceChildren(...titles.map((title) => el("div", { role: "columnheader" }, title)));
    this.root.setAttribute("aria-rowcount", String(length + 1));
    this.length = length;
    this.group = 0;
    this.fill = fill;
    if (columns) this.setColumns(columns);
    else this.arrange();
  }

  /** @param {string} columns */
  setColumns(columns) {
    this.root.style.setProperty("--pl-columns", columns);
    this.root.style.setProperty("--pl-row", `${this.rowHeight}px`);
    this.body.style.height = `${this.length * this.rowHeight}px`;
    this.render(true);
  }

  /** No text is ever cut: a table too wide even when folded scrolls sideways. */
  arrange() {
    const { needs, width } = this;
    this.folded = this.folds && width > 0 && needs.reduce((a, b) => a + b) > width;
    this.root.classList.toggle("pl-folded", this.folded);
    const beside = needs.slice(0, this.folded ? -1 : undefined);
    const lacking = this.folded
      ? needs[0] + needs[needs.length - 1] - beside.reduce((a, b) => a + b)
      : 0;
    beside[beside.length - 1] += Math.max(lacking, 0);
    this.setColumns(beside.map((need) => `minmax(${need}px, ${need + 60}fr)`).join(" "));
  }

  /** A table of plain text, with columns as wide as a sample of its rows needs.
   * @param {string[]} titles @param {number} length @param {(index: number) => string[]} cells
   * @param {boolean} [folds] whether the last column may go below the others */
  loadText(titles, length, cells, folds = false) {
    const samples = Math.min(length, 40);
    const picked = range(samples).map((i) => length - 1 - Math.floor((i * length) / samples));
    const [rows, size] = [picked.map(cells), TYPE_PIXELS * theme.zoom];
    this.folds = folds;
    this.needs = titles.map((title, j) => {
      const longest = rows
        .map((row) => row[j])
        .sort((a, b) => b.length - a.length)
        .slice(0, 3);
      // Rows that were not sampled may have a sign or a digit more.
      const spare = length > samples && longest[0].length > 8 ? 1.8 : 0.8;
      const widths = longest.map(
        (text) => textWidth(text.replace(/\d/g, "0"), size) + spare * size,
      );
      return Math.ceil(Math.max(textWidth(title, size, 600) + 0.8 * size, ...widths));
    });
    this.load(titles, "", length, (row, index) => {
      for (const [j, text] of cells(index).entries()) write(row.children[j], text);
    });
  }

  /** Rules the rows after the first off into groups. @param {number} rows */
  divideEvery(rows) {
    this.group = rows;
    this.render();
  }

  /** Lights a row and keeps it in view. @param {number} index */
  highlight(index) {
    this.current = index;
    const { rowHeight, height } = this;
    const lowest = (index + 2) * rowHeight - height;
    const top = Math.max(Math.min(Math.max(this.top, lowest), index * rowHeight), 0);
    const moves = index >= 0 && height > 0 && top !== this.top;
    if (moves) this.top = top;
    this.render();
    if (moves) this.root.scrollTop = top;
  }

  /** @param {boolean} [refill] */
  render(refill = false) {
    const wanted = Math.min(Math.ceil(this.height / this.rowHeight) + 2 * SPARE_ROWS, this.length);
    const from = Math.floor(this.top / this.rowHeight) - SPARE_ROWS;
    const first = Math.max(0, Math.min(from, this.length - wanted));
    // A row about to be given to another index first lets go of what is being typed in it.
    const focused = this.rows.findIndex((row) => row.contains(document.activeElement));
    if (focused >= 0 && (this.first + focused < first || this.first + focused >= first + wanted))
      /** @type {HTMLElement} */ (document.activeElement).blur();
    // Rows that stay in view stay put, so that a field being typed in keeps its focus.
    const shift = Math.abs(first - this.first) < this.rows.length ? first - this.first : 0;
    if (shift > 0) this.body.append(...this.rows.slice(0, shift));
    if (shift < 0) this.body.prepend(...this.rows.slice(shift));
    this.rows = [...this.rows.slice(shift), ...this.rows.slice(0, shift)];
    this.first = first;
    while (this.rows.length > wanted) this.rows.pop()?.remove();
    while (this.rows.length < wanted) {
      const cells = range(this.head.children.length).map(() => el("div", { role: "cell" }));
      this.rows.push(this.body.appendChild(el("div", { class: "pl-row", role: "row" }, ...cells)));
    }
    for (const [place, row] of this.rows.entries()) {
      const index = first + place;
      if (refill || row.getAttribute("aria-rowindex") !== String(index + 2)) {
        row.setAttribute("aria-rowindex", String(index + 2));
        row.style.top = `${index * this.rowHeight}px`;
        this.fill(row, index);
      }
      row.classList.toggle("pl-divides", index % this.group === 0);
      row.classList.toggle("pl-current", index === this.current);
    }
  }
}
