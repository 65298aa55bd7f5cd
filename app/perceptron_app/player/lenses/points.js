// The points as a table: the way to edit by keyboard, and in any number of dimensions.

import { t } from "../text.js";
import { button, el, numberForm, numberInput, write } from "../ui/dom.js";
import { Table } from "../ui/table.js";

/** @param {LensHost} host @returns {Lens} */
export function create({ root, server }) {
  const table = new Table(t("Points"));
  const adder = el("div", "pl-adder");
  const label = el(
    "select",
    { class: "pl-input", "aria-label": t("Label") },
    el("option", { value: 1 }, "+1"),
    el("option", { value: -1 }, "−1"),
  );
  root.append(table.root, server ? adder : "");
  /** @type {import("../model.js").Model} */
  let model;
  let axes = "";

  /** @param {HTMLElement} row */
  function equip(row) {
    const index = () => Number(row.ariaRowIndex) - 2;
    const inputs = model.points.axes.map(numberInput);
    for (const [j, input] of inputs.entries()) {
      input.readOnly = !server;
      input.addEventListener("change", () => {
        input.defaultValue = input.value;
        server?.send({ kind: "move", index: index(), x: inputs.map(({ value }) => value) });
      });
      row.children[j + 1].append(input);
    }
    const flip = button("", () => server?.send({ kind: "flip", index: index() }));
    const erase = button(
      t("Erase"),
      () => server?.send({ kind: "erase", index: index() }),
      "close",
    );
    flip.disabled = erase.hidden = !server;
    row.children[model.width + 1].append(flip, erase);
  }

  /** @param {HTMLElement} row @param {number} index */
  function fill(row, index) {
    if (!row.querySelector("input")) equip(row);
    const point = index + 1;
    write(row.children[0], String(point));
    for (const [j, input] of row.querySelectorAll("input").entries()) {
      const value = String(model.point(index)[j]);
      const typing = input === document.activeElement && input.value !== input.defaultValue;
      if (!typing) input.value = input.defaultValue = value;
      input.ariaLabel = t("{feature} of point {point}", { feature: model.points.axes[j], point });
    }
    const [flip, erase] = row.querySelectorAll("button");
    write(flip, model.points.y[index] > 0 ? "+1" : "−1");
    flip.title = flip.ariaLabel = `${flip.textContent}: ${t("flip point {point}", { point })}`;
    erase.title = erase.ariaLabel = t("Erase point {point}", { point });
  }

  return {
    load(loaded) {
      model = loaded;
      const columns = `4em repeat(${model.width}, minmax(6em, 1fr)) 6em`;
      table.load([t("point"), ...model.points.axes, "y"], columns, model.size, fill);
      if (axes === JSON.stringify(model.points.axes)) return;
      axes = JSON.stringify(model.points.axes);
      const form = numberForm(model.points.axes, t("Add"), (x) => {
        server?.send({ kind: "add", x, label: Number(label.value) });
        form.inputs[0].select();
      });
      form.root.lastChild?.before(label);
      adder.replaceChildren(form.root);
    },
  };
}
