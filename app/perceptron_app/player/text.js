// Translation, and numbers as a student would write them.

import { range } from "./lists.js";

/** @type {Record<string, string>} */
let catalogue = {};

/** @param {string} code */
export function useLanguage(code) {
  catalogue = perceptronLab.resources.catalogues[code];
}

/** Puts values into the {blanks} of a sentence or a formula.
 * @param {string} template @param {Record<string, string | number>} values */
export const fill = (template, values) =>
  template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} text @param {Record<string, string | number>} [values] */
export function t(text, values = {}) {
  return fill(catalogue[text] ?? text, values);
}

const WHOLE = new Intl.NumberFormat("en");

/** @param {number} value */
export const count = (value) => WHOLE.format(value);

/** Every digit if there are few; otherwise the first five, and a sign that more follow.
 * @param {number} value @param {number} [kept] how many, if not five */
export function exact(value, kept = 5) {
  const [digits, exponent] = String(Math.abs(value)).split("e");
  const first = Math.max(digits.search(/[1-9]/), 0);
  const point = digits.indexOf(".");
  let text = digits;
  if (point >= 0 && digits.length - first > 2 * kept + 1) {
    const end = first + kept + (point > first ? 1 : 0);
    text = `${digits.slice(0, Math.max(end, point + 2))}…`;
  }
  if (exponent) text += `e${exponent}`;
  return value < 0 ? `−${text}` : text;
}

/** For lengths and angles, which are irrational anyway. No digit before the point is lost.
 * @param {number} value */
export function rounded(value) {
  if (!Number.isFinite(value)) return "–";
  return exact(Math.abs(value) < 1e5 ? Number(value.toPrecision(5)) : Math.round(value));
}

/** In brackets if negative, ready to multiply. @param {number} value */
export const factor = (value) => (value < 0 ? `(${exact(value)})` : exact(value));

const MOST_TERMS = 6;

/** The parts to write out, with a gap in the middle of a long list.
 * @template T @param {T[]} items @param {(item: T) => string} write @param {number} [most] */
export function abridged(items, write, most = MOST_TERMS) {
  if (items.length <= most) return items.map(write);
  return [write(items[0]), write(items[1]), "⋯", write(items[items.length - 1])];
}

/** @param {Numbers} values */
export const vector = (values) => `(${abridged([...values], (value) => exact(value)).join(", ")})`;

/** @param {number} number */
export const subscript = (number) => String(number).replace(/\d/g, (d) => "₀₁₂₃₄₅₆₇₈₉"[Number(d)]);

/** @param {string[]} terms */
export const sum = (terms) => terms.join(" + ").replaceAll("+ −", "− ") || "0";

/** w·x + b written out. @param {Numbers} weights @param {string} x the letter for a point */
export function equation(weights, x) {
  /** @param {number} j */
  function term(j) {
    const weight = weights[j];
    if (j === weights.length - 1) return exact(weight);
    const variable = x + subscript(j + 1);
    if (Math.abs(weight) !== 1) return exact(weight) + variable;
    return weight < 0 ? `−${variable}` : variable;
  }
  const present = range(weights.length).filter((j) => weights[j]);
  return sum(abridged(present, term));
}

/** Plotly reads its labels as markup. @param {string} text */
export const plotText = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Four digits, for a line with many numbers. @param {number} value */
export const brief = (value) =>
  Math.abs(value) < 1e4 ? rounded(Number(value.toPrecision(4))) : rounded(value);

/** Whether four digits are the whole truth. @param {number} value */
export const isBrief = (value) =>
  Math.abs(Number(value.toPrecision(4)) - value) <= 1e-12 * Math.abs(value);

/** “= 2” where that is the whole truth, otherwise “≈ 1.414”. @param {number} value */
export const about = (value) => `${isBrief(value) ? "=" : "≈"} ${brief(value)}`;
