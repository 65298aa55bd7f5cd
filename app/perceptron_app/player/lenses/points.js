// The points as a table: the way to edit by keyboard, and in any number of dimensions.

import { newGesture } from "../session/pending.js";
import { t } from "../text.js";
import { button, el, nameControl, numberForm, numberInput, write } from "../ui/dom.js";
import { Table } from "../ui/table.js";

/** @param {LensHost} host @returns {Lens<"points">} */
export function create({ root, server }) {
  const table = new Table(t("Points"));
  const adder = el("div", "pl-adder");
  const label = el(
    "select",
    { class: "pl-input", "aria-label": t("Label") },
    el("option", { value: 1 }),
    el("option", { value: -1 }),
  );
  root.append(table.root, server ? adder : "");
  /** @type {string[]} */
  let axes = [];
  let labels = ["", ""];

  /** @param {HTMLElement} row */
  function equip(row) {
    const target = () => ({ point: Number(row.dataset.point), gesture: newGesture() });
    for (const [feature, input] of axes.map(numberInput).entries()) {
      input.readOnly = !server;
      input.addEventListener("change", () => {
        input.defaultValue = input.value;
        const edit = { ...target(), feature, text: input.value };
        // Later, because the table may be in the middle of giving this row to another point.
        queueMicrotask(() => server?.send({ kind: "retype", ...edit }));
      });
      row.children[feature + 1].append(input);
    }
    const flip = button("", () => server?.send({ kind: "flip", ...target() }));
    const erase = button(t("Erase"), () => server?.send({ kind: "erase", ...target() }), "close");
    flip.disabled = erase.hidden = !server;
    row.children[axes.length + 1].append(flip, erase);
  }

  /** @param {Dots} dots @param {HTMLElement} row @param {number} index */
  function fill({ X, y, ids, typed }, row, index) {
    if (!row.querySelector("input")) equip(row);
    const [point, inputs] = [index + 1, row.querySelectorAll("input")];
    // What was being typed goes to the point that it was typed for.
    if (row.dataset.point !== String(ids[index])) for (const input of inputs) input.blur();
    row.dataset.point = String(ids[index]);
    write(row.children[0], String(point));
    for (const [j, input] of inputs.entries()) {
      const value = typed.get(`${ids[index]} ${j}`) ?? String(X[index * axes.length + j]);
      const typing = input === document.activeElement && input.value !== input.defaultValue;
      if (!typing && input.value !== value) input.value = input.defaultValue = value;
      input.setAttribute(
        "aria-label",
        t("{feature} of point {point}", { feature: axes[j], point }),
      );
    }
    const [flip, erase] = row.querySelectorAll("button");
    write(flip, labels[y[index] > 0 ? 0 : 1]);
    nameControl(flip, `${flip.textContent}: ${t("flip point {point}", { point })}`);
    nameControl(erase, t("Erase point {point}", { point }));
  }

  return {
    load({ points, notation }) {
      labels = notation.labels;
      for (const [i, text] of labels.entries()) write(label.options[i], text);
      if (JSON.stringify(axes) === JSON.stringify(points.axes)) return;
      axes = points.axes;
      const form = numberForm(axes, t("Add"), (x) => {
        server?.send({
          kind: "add",
          x,
          label: label.value === "1" ? 1 : -1,
          gesture: newGesture(),
        });
        form.inputs[0].select();
      });
      form.root.lastChild?.before(label);
      adder.replaceChildren(form.root);
    },
    showPoints(dots) {
      const columns = `4em repeat(${axes.length}, minmax(6em, 1fr)) 6em`;
      table.load([t("point"), ...axes, "y"], columns, dots.y.length, (row, i) =>
        fill(dots, row, i),
      );
    },
  };
}
