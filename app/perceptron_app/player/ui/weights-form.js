// Fields for typing the weights, with the textbook's names and in its order.

import { range } from "../lists.js";
import { subscript } from "../text.js";
import { inOrder } from "./arithmetic.js";
import { numberForm } from "./dom.js";

/** Its inputs, and what it submits, are w and then b if that is learned.
 * @param {import("../model.js").Model} model @param {string} action @param {(typed: string[]) => void} submit */
export function weightsForm(model, action, submit) {
  const { width, settings, notation } = model;
  const order = settings.bias ? inOrder(model, range(width), width) : range(width);
  const names = order.map((j) => (j < width ? `w${subscript(j + 1)}` : notation.symbols.b));
  const form = numberForm(names, action, () => submit(inputs.map((input) => input.value)));
  const inputs = range(order.length).map((j) => form.inputs[order.indexOf(j)]);
  return { root: form.root, inputs, first: form.inputs[0] };
}
