// The points as a table: the way to edit by keyboard, and in any number of dimensions.

import { newGesture } from "../session/pending.js";
import { t } from "../text.js";
import { button, el, nameControl, numberForm, numberInput, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Table } from "../ui/table.js";

/** @extends {Picture<"points">} */
export class Points extends Picture {
  table = new Table(t("Points"));
  adder = el("div", "pl-adder");
  label = el(
    "select",
    { class: "pl-input", "aria-label": t("Label") },
    el("option", { value: 1 }),
    el("option", { value: -1 }),
  );
  /** The features that the form has fields for. @type {string[]} */
  features = [];

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    const how = t("Type a number and press Enter. The plot and the run follow at once.");
    if (host.server)
      host.root.append(el("p", "pl-note pl-explains", how), this.table.root, this.adder);
    else host.root.append(this.table.root);
  }

  load() {
    const { points, notation } = this.model;
    for (const [i, text] of notation.labels.entries()) write(this.label.options[i], text);
    if (JSON.stringify(this.features) === JSON.stringify(points.axes)) return;
    this.features = points.axes;
    const form = numberForm(this.features, t("Add"), (x) => {
      const label = this.label.value === "1" ? 1 : -1;
      this.host.server?.send({ kind: "add", x, label, gesture: newGesture() });
      form.inputs[0].select();
    });
    form.root.lastChild?.before(this.label);
    this.adder.replaceChildren(form.root);
  }

  /** @param {Dots} dots */
  showPoints(dots) {
    const { table, features } = this;
    const titles = [t("point"), ...features].map((words) => ({ words }));
    table.columns = `4em repeat(${features.length}, minmax(6em, 1fr)) 6em`;
    table.load([...titles, this.model.notation.symbols.target], dots.y.length, (row, index) =>
      this.fill(dots, row, index),
    );
  }

  /** Gives a new row its fields and buttons. @param {HTMLElement} row */
  equip(row) {
    const { server } = this.host;
    const target = () => ({ point: Number(row.dataset.point), gesture: newGesture() });
    for (const [feature, input] of this.features.map(numberInput).entries()) {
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
    flip.disabled = !server;
    erase.hidden = !server;
    row.children[this.features.length + 1].append(flip, erase);
  }

  /** @param {Dots} dots @param {HTMLElement} row @param {number} index */
  fill({ X, y, ids, typed }, row, index) {
    const { features } = this;
    if (!row.querySelector("input")) this.equip(row);
    const inputs = row.querySelectorAll("input");
    const point = index + 1;
    // What was being typed goes to the point that it was typed for.
    if (row.dataset.point !== String(ids[index])) for (const input of inputs) input.blur();
    row.dataset.point = String(ids[index]);
    write(row.children[0], String(point));
    for (const [j, input] of inputs.entries()) {
      const name = t("{feature} of point {point}", { feature: features[j], point });
      input.setAttribute("aria-label", name);
      const value = typed.get(`${ids[index]} ${j}`) ?? String(X[index * features.length + j]);
      const typing = input === document.activeElement && input.value !== input.defaultValue;
      if (typing || input.value === value) continue;
      input.defaultValue = value;
      input.value = value;
    }
    const [flip, erase] = row.querySelectorAll("button");
    write(flip, this.model.label(y[index]));
    nameControl(flip, `${flip.textContent}: ${t("flip point {point}", { point })}`);
    nameControl(erase, t("Erase point {point}", { point }));
  }
}
