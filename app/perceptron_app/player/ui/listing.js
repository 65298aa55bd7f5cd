// Lines of Python with values beside them, in the largest type that fits.

import { el, write } from "./dom.js";

const SMALLEST_PIXELS = 13;
const LARGEST_PIXELS = 30;
/** A character's width in a monospaced font, as a share of the font's size. */
const CHARACTER_WIDTH = 0.61;
/** A longer line wraps, so that one such line does not shrink them all. */
const MOST_COLUMNS = 44;
const FEWEST_COLUMNS = 36;
const NUMBER_COLUMNS = 4;
const MOST_ROWS_IN_SIGHT = 15;
const TOKENS =
  /(#.*|\b(?:and|break|class|continue|def|elif|else|for|if|in|not|or|return|while|yield)\b)/;

/** Indentation is drawn at half its width, to leave room for the values. @param {string} line */
const indentOf = (line) => line.replaceAll("\t", "    ").search(/\S|$/) / 2;

/** @param {string} line */
const columnsOf = (line) => indentOf(line) + line.trim().length;

/** @param {string} line */
function highlighted(line) {
  const pieces = line.trim().split(TOKENS);
  return pieces.map((piece, i) => {
    const isToken = i % 2 === 1;
    return isToken ? el(piece.startsWith("#") ? "i" : "b", {}, piece) : piece;
  });
}

export class Listing {
  /** By line number. @type {Map<number, { row: HTMLElement, value: HTMLElement }>} */
  rows = new Map();
  /** The first and last line that should be in sight. */
  focus = [1, 1];
  columns = MOST_COLUMNS;

  /** @param {string} name @param {(line: number) => void} onPick */
  constructor(name, onPick) {
    this.onPick = onPick;
    const attributes = { class: "pl-listing", role: "group", tabindex: 0, "aria-label": name };
    this.root = el("div", { ...attributes, "data-testid": "listing" });
    new ResizeObserver(() => this.fit()).observe(this.root);
  }

  /** @param {string} source @param {number[]} shown the first and last line to list
   * @param {number[]} focus @param {Map<number, number>} room the characters that a line's value needs */
  load(source, [first, last], focus, room) {
    const lines = source.split("\n");
    this.rows.clear();
    this.focus = focus;
    let columns = FEWEST_COLUMNS;
    for (let number = first; number <= Math.min(last, lines.length); number++) {
      const line = lines[number - 1];
      const code = el("code", { style: `--indent:${indentOf(line)}ch` }, ...highlighted(line));
      const value = el("span", { class: "pl-value", style: `width:${room.get(number) ?? 0}ch` });
      const row = el("div", { "data-line": number }, code, room.has(number) ? value : "");
      row.addEventListener("click", () => getSelection()?.isCollapsed && this.onPick(number));
      this.rows.set(number, { row, value });
      columns = Math.max(columns, Math.min(columnsOf(line), MOST_COLUMNS));
    }
    this.columns = columns + NUMBER_COLUMNS;
    this.root.replaceChildren(...[...this.rows.values()].map(({ row }) => row));
    this.fit();
  }

  fit() {
    const { root } = this;
    const [top, bottom] = this.focus.map((number) => this.rows.get(number)?.row);
    if (!top || !bottom || !root.clientWidth) return;
    const height = () => bottom.offsetTop + bottom.offsetHeight - top.offsetTop;
    const widest = root.clientWidth / (CHARACTER_WIDTH * this.columns);
    let size = Math.max(Math.min(Math.floor(widest), LARGEST_PIXELS), SMALLEST_PIXELS);
    root.style.fontSize = `${size}px`;
    while (height() > root.clientHeight && size > SMALLEST_PIXELS)
      root.style.fontSize = `${--size}px`;
    // If the function is too long, its start gives way to the lines that have values.
    const valued = [...this.rows.values()].findLast(({ value }) => value.isConnected)?.row ?? top;
    const end = valued.offsetTop + 3 * valued.offsetHeight;
    root.scrollTop = height() > root.clientHeight ? end - root.clientHeight : top.offsetTop;
  }

  /** @param {number} number @param {string} text */
  showValue(number, text) {
    const value = this.rows.get(number)?.value;
    if (value) write(value, text);
  }

  /** Marks a line that raised an error. @param {number} number */
  blame(number) {
    const row = this.rows.get(number)?.row;
    if (!row) return;
    row.classList.add("pl-failed");
    const [first, last] = this.focus;
    const isInSight = number >= first && number <= last && last - first < MOST_ROWS_IN_SIGHT;
    if (!isInSight) this.focus = [Math.max(number - 3, 1), number];
    this.fit();
  }
}
