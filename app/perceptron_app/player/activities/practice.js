// Practice: the student finds the next mistake, then gives the new weights.

import { range } from "../lists.js";
import { rings } from "../stage/marks.js";
import { exact, t } from "../text.js";
import { theme } from "../theme.js";
import { arithmetic, describePoint, weightsAt } from "../ui/arithmetic.js";
import { button, checkbox, el, numberForm, numberInput, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";
import { save } from "../ui/share.js";
import { weightsForm } from "../ui/weights-form.js";

/**
 * @typedef {import("../model.js").Model} Model
 * @typedef {(action: string, values?: (number | string)[]) => void} Act
 * @typedef {{ root: HTMLElement, inputs: HTMLInputElement[], first: HTMLInputElement, chosen(): number[] }} Form
 */

/** Nothing is left out, since the student computes with it. @param {Numbers} values */
const whole = (values) => `(${[...values].map((value) => exact(value)).join(", ")})`;

/** @param {Model} model @param {number} index */
const pointText = (model, index) => describePoint(model, index, whole(model.point(index)));

/** @param {Model} model @param {number} index */
const pointRow = (model, index) => [
  el("b", {}, String(index + 1)),
  el("span", "pl-maths", pointText(model, index)),
];

/** @param {Model} model @param {PictureData["practice"]} data */
function questionText({ updates, notation, settings }, { asking, several }) {
  if (!asking) return t("Now hand it in.");
  if (asking === "points")
    return several ? t("Which points are wrong now?") : t("Which point is used next, if any?");
  const values = { k: updates + 1, b: notation.symbols.b };
  if (settings.bias) return t("What are w and {b} after update {k}?", values);
  return t("What is w after update {k}?", values);
}

/** @param {Model} model @param {boolean} several @param {Act} act @param {LensHost} host @returns {Form} */
function askForPoints(model, several, act, { redraw, notify }) {
  const boxes = range(model.size).map((index) => {
    const box = checkbox("", redraw);
    box.text.append(...pointRow(model, index));
    box.input.type = several ? "checkbox" : "radio";
    box.input.name = "point";
    box.input.setAttribute("aria-label", `${t("point")} ${index + 1}: ${pointText(model, index)}`);
    return box;
  });
  const inputs = boxes.map((box) => box.input);
  const chosen = () => range(model.size).filter((index) => inputs[index].checked);
  const { root } = numberForm([], t("Check"), () => {
    if (chosen().length) act("points", chosen());
    else notify(t("Choose a point first, in the list or on the plot."));
  });
  root.prepend(el("div", "pl-candidates", ...boxes.map((box) => box.root)));
  root.append(button(t("No point is wrong"), () => act("points")));
  return { root, inputs, first: inputs[0], chosen };
}

/** @param {Model} model @param {number[]} used @param {Act} act @returns {Form} */
function askForWeights(model, used, act) {
  const form = weightsForm(model, t("Check"), (typed) => act("weights", typed));
  const rows = used.map((index) => el("span", {}, ...pointRow(model, index)));
  const attributes = { class: "pl-candidates", role: "group", "aria-label": t("point used") };
  const list = el("div", attributes, ...rows);
  if (used.length > 4) list.tabIndex = 0; // it scrolls
  form.root.prepend(list);
  return { ...form, chosen: () => used };
}

/** The student's name, the file to hand in, and the way to another exercise. */
class Footer {
  name = numberInput(t("Your name"));
  /** @type {number | null} */
  exercise = null;

  /** @param {Act} act @param {LensHost} host */
  constructor(act, { server, notify }) {
    const { name } = this;
    name.placeholder = t("Your name");
    name.addEventListener("change", () => act("name", [name.value]));
    this.file = button(t("Save to hand in"), async () => {
      const made = await server?.ask({ kind: "export", name: "scene", step: 1e9 });
      const parts = ["homework", String(this.exercise ?? ""), name.value.trim()];
      save(made && { ...made, file: `${parts.filter(Boolean).join("-")}.json` });
    });
    this.chooser = numberForm([t("Exercise")], t("Open"), ([text]) => {
      if (/^\s*\d{1,9}\s*$/.test(text)) act("exercise", [Number(text)]);
      else notify(t("An exercise number is a whole number, such as 7."));
    });
    const next = button(t("Next exercise"), () => act("exercise", [(this.exercise ?? 0) + 1]));
    this.chooser.root.querySelector(".pl-primary")?.classList.remove("pl-primary");
    this.chooser.root.append(next);
    this.root = el(
      "div",
      "pl-hand-in",
      el("div", "pl-toggles", name, this.file),
      this.chooser.root,
    );
  }

  /** @param {PictureData["practice"]} data */
  load({ exercise, student, asking }) {
    this.exercise = exercise;
    if (this.name !== document.activeElement) this.name.value = student;
    this.file.classList.toggle("pl-primary", !asking);
    this.chooser.root.hidden = exercise === null;
    this.chooser.inputs[0].value = String(exercise);
  }
}

/** @extends {Picture<"practice">} */
export class Practice extends Picture {
  /** @type {Act} */
  act = (action, values) => {
    const step = this.data.question;
    this.host.server?.send({ kind: "act", lens: "practice", action, values, step });
  };
  question = el("strong");
  now = el("p", "pl-maths");
  rule = el("p", "pl-small");
  answer = el("div");
  feedback = el("p", { class: "pl-feedback", role: "status", "data-testid": "feedback" });
  working = new Working();
  footer = new Footer(this.act, this.host);
  /** @type {Form | null} */
  form = null;
  /** All that the form depends on, as it was when the form was made. */
  formKey = "";

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    const heading = el("div", { "data-testid": "question" }, this.question, this.now, this.rule);
    host.root.append(heading, this.answer, this.feedback, this.working.root, this.footer.root);
  }

  extend() {
    const { model, data } = this;
    const { rate } = model.notation.symbols;
    const w = whole(model.weights(model.updates).slice(0, -1));
    const eta = rate ? `, ${rate} = ${exact(model.settings.eta)}` : "";
    write(this.question, questionText(model, data));
    write(this.now, weightsAt(model, model.updates, w) + eta);
    write(this.rule, data.rule);
    this.rule.classList.toggle("pl-maths", data.asking === "weights");
    write(this.feedback, data.feedback);
    this.feedback.dataset.tone = data.tone;
    this.ask();
    this.footer.load(data);
  }

  /** A wrong try leaves the form as it is, to be put right. */
  ask() {
    const { model, data, answer, act } = this;
    const { X, y } = model.points;
    const key = JSON.stringify([data.question, model.settings, [...X], [...y]]);
    if (key === this.formKey) return;
    this.formKey = key;
    const focused = answer.contains(document.activeElement);
    this.form = null;
    if (data.asking === "points") this.form = askForPoints(model, data.several, act, this.host);
    if (data.asking === "weights") this.form = askForWeights(model, data.used, act);
    this.form?.root.append(button(t("Show me"), () => act("reveal")));
    answer.replaceChildren(this.form?.root ?? "");
    if (focused) this.form?.first.focus();
  }

  /** @param {number} step */
  show(step) {
    this.working.root.hidden = !step;
    this.working.show(arithmetic(this.model, step));
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    const { model, form } = this;
    if (!form || step !== model.updates) return [];
    return [{ ...rings(model, form.chosen(), geometry, theme.text), over: true }];
  }

  /** @param {number} index */
  tap = (index) => {
    if (this.data.asking !== "points" || index < 0) return;
    this.form?.inputs[index].click();
    this.form?.inputs[index].focus();
  };
}
