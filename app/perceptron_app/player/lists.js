// Lists of numbers, and tables that are stored row after row in one flat list.

/** @param {number} length @param {number} [first] */
export const range = (length, first = 0) => Array.from({ length }, (_, i) => first + i);

/** @param {Numbers} table @param {number} width @param {number} j */
export const column = (table, width, j) =>
  Float64Array.from({ length: table.length / width }, (_, i) => table[i * width + j]);

/** @param {Numbers} table @param {number} width */
export const rowsOf = (table, width) =>
  range(table.length / width).map((i) => range(width).map((j) => table[i * width + j]));

/** The lowest and highest value. NaN is passed over. @param {Iterable<number>} values */
export function extent(values) {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** The size of the value that is furthest from 0. @param {Iterable<number>} values */
export function largest(values) {
  const [low, high] = extent(values);
  return Math.max(-low, high, 0);
}

/** The places of the highest counts above 0, highest first. @param {Int32Array} counts @param {number} most */
export function highest(counts, most) {
  /** @type {number[]} */
  const top = [];
  for (let i = 0; i < counts.length; i++) {
    const toBeat = top.length < most ? 0 : counts[top[most - 1]];
    if (counts[i] <= toBeat) continue;
    top.push(i);
    top.sort((a, b) => counts[b] - counts[a]).splice(most);
  }
  return top;
}
