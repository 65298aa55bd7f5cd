// A table that builds only the rows in view, so that its length costs nothing.

import { range } from "../lists.js";
import { theme } from "../theme.js";
import { el } from "./dom.js";
import { writeLine } from "./readout.js";

const ROW_PIXELS = 30;
const SPARE_ROWS = 2;

export class Table {
  /** Rows in the page, in order, showing indices from `first`. @type {HTMLElement[]} */
  rows = [];
  first = 0;
  length = 0;
  /** The index of the row that is lit. */
  current = -1;
  /** How many rows there are between heavier rules, or 0 for none. */
  group = 0;
  /** A CSS grid template. */
  columns = "";
  // These are kept from the last event, since reading them from the page would lay it out.
  top = 0;
  height = 0;
  width = 0;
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
      this.arrange();
      this.highlight(this.current);
    }).observe(this.root);
    this.body.classList.toggle("pl-pickable", Boolean(onPick));
    this.body.addEventListener("click", ({ target }) => {
      const place = this.rows.findIndex((row) => row.contains(/** @type {Node} */ (target)));
      if (place >= 0) onPick?.(this.first + place);
    });
  }

  get rowHeight() {
    return Math.round(ROW_PIXELS * theme.zoom);
  }

  /** @param {Line[]} titles @param {number} length @param {Table["fill"]} fill */
  load(titles, length, fill) {
    if (this.head.children.length !== titles.length) {
      this.rows = [];
      this.body.replaceChildren();
      this.head.replaceChildren(...titles.map(() => el("div", { role: "columnheader" })));
    }
    for (const [j, title] of titles.entries()) writeLine(this.head.children[j], title);
    this.root.setAttribute("aria-rowcount", String(length + 1));
    this.length = length;
    this.group = 0;
    this.fill = fill;
    this.arrange();
  }

  arrange() {
    this.root.style.setProperty("--pl-columns", this.columns);
    this.root.style.setProperty("--pl-row", `${this.rowHeight}px`);
    this.body.style.height = `${this.length * this.rowHeight}px`;
    this.render(true);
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

  /** Moves the rows that have left the view to the other end. The rest stay put, so that a field
   * being typed in keeps its focus. @param {number} first @param {number} count */
  scrollRows(first, count) {
    const focused = this.rows.findIndex((row) => row.contains(document.activeElement));
    const leaves = this.first + focused < first || this.first + focused >= first + count;
    // What was being typed goes to its own row, before that is given to another index.
    if (focused >= 0 && leaves) /** @type {HTMLElement} */ (document.activeElement).blur();
    const shift = Math.abs(first - this.first) < this.rows.length ? first - this.first : 0;
    if (shift > 0) this.body.append(...this.rows.slice(0, shift));
    if (shift < 0) this.body.prepend(...this.rows.slice(shift));
    this.rows = [...this.rows.slice(shift), ...this.rows.slice(0, shift)];
    this.first = first;
  }

  /** @param {boolean} [refill] */
  render(refill = false) {
    const wanted = Math.min(Math.ceil(this.height / this.rowHeight) + 2 * SPARE_ROWS, this.length);
    const from = Math.floor(this.top / this.rowHeight) - SPARE_ROWS;
    const first = Math.max(0, Math.min(from, this.length - wanted));
    this.scrollRows(first, wanted);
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
