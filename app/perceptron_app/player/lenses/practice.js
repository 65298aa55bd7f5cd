// Practice: the student finds the next mistake, then gives the new weights.

import { range } from "../model.js";
import { dotSize, marker } from "../plot/styles.js";
import { exact, subscript, t } from "../text.js";
import { theme } from "../theme.js";
import { arithmetic, biasAt } from "../ui/arithmetic.js";
import { button, checkbox, el, numberForm, numberInput, write } from "../ui/dom.js";
import { Working } from "../ui/readout.js";
import { save } from "../ui/share.js";

/** @typedef {import("../model.js").Model} Model */
/** @typedef {(action: string, values?: (number | string)[]) => void} Act */

/** Nothing is left out, since the student computes with it. @param {Numbers} values */
const whole = (values) => `(${[...values].map((value) => exact(value)).join(", ")})`;

/** @param {Model} model @param {number} index */
function pointText(model, index) {
  const { x, target } = model.notation.symbols;
  const label = model.label(model.points.y[index]);
  return `${x} = ${whole(model.point(index))}, ${target} = ${label}`;
}

/** @param {Model} model @param {number} index */
const pointRow = (model, index) => [el("b", {}, String(index + 1)), pointText(model, index)];

/** @param {Model} model @param {LensData["practice"]} data */
function questionText({ updates, notation, settings }, { asking, several }) {
  const values = { k: updates + 1, b: notation.symbols.b };
  if (!asking) return t("Now hand it in.");
  if (asking === "points")
    return several ? t("Which points are wrong now?") : t("Which point is used next, if any?");
  return settings.bias
    ? t("What are w and {b} after update {k}?", values)
    : t("What is w after update {k}?", values);
}

/** @param {Model} model @param {boolean} several @param {Act} act @param {LensHost} host */
function pointsForm(model, several, act, { redraw, notify }) {
  const boxes = range(model.size).map((index) => {
    const box = checkbox("", redraw);
    box.text.append(...pointRow(model, index));
    Object.assign(box.input, { type: several ? "checkbox" : "radio", name: "point" });
    box.input.setAttribute("aria-label", `${t("point")} ${index + 1}: ${pointText(model, index)}`);
    return box;
  });
  const chosen = () => range(model.size).filter((index) => boxes[index].input.checked);
  const { root } = numberForm([], t("Check"), () => {
    if (chosen().length) act("points", chosen());
    else notify(t("Choose a point first, in the list or on the plot."));
  });
  root.prepend(el("div", "pl-candidates", ...boxes.map((box) => box.root)));
  root.append(button(t("No point is wrong"), () => act("points")));
  return { root, inputs: boxes.map((box) => box.input), chosen };
}

/** @param {Model} model @param {number[]} used @param {Act} act */
function weightsForm(model, used, act) {
  const { b } = model.notation.symbols;
  const names = range(model.width, 1).map((j) => `w${subscript(j)}`);
  const first = model.settings.bias && b === "w₀";
  if (model.settings.bias) names.splice(first ? 0 : names.length, 0, b);
  const form = numberForm(names, t("Check"), (typed) =>
    act("weights", first ? [...typed.slice(1), typed[0]] : typed),
  );
  const rows = used.map((index) => el("span", {}, ...pointRow(model, index)));
  const list = { class: "pl-candidates", role: "group", "aria-label": t("point used") };
  form.root.prepend(el("div", used.length > 4 ? { ...list, tabindex: 0 } : list, ...rows));
  return { ...form, chosen: () => used };
}

/** The student's name, the file to hand in, and the way to another exercise.
 * @param {Act} act @param {LensHost} host @param {() => LensData["practice"]} data */
function footer(act, { server, notify }, data) {
  const name = numberInput(t("Your name"));
  name.placeholder = t("Your name");
  name.addEventListener("change", () => act("name", [name.value]));
  const file = button(t("Save to hand in"), async () => {
    const made = await server?.ask({ kind: "export", name: "scene", step: 1e9 });
    const parts = ["homework", data().exercise, name.value.trim()];
    save(made && { ...made, file: `${parts.filter((it) => it || it === 0).join("-")}.json` });
  });
  const chooser = numberForm([t("Exercise")], t("Open"), ([text]) => {
    if (/^\s*\d{1,9}\s*$/.test(text)) act("exercise", [Number(text)]);
    else notify(t("An exercise number is a whole number, such as 7."));
  });
  const next = () => act("exercise", [(data().exercise ?? 0) + 1]);
  chooser.root.append(button(t("Next exercise"), next));
  chooser.root.querySelector(".pl-primary")?.classList.remove("pl-primary");
  return {
    root: el("div", "pl-hand-in", el("div", "pl-toggles", name, file), chooser.root),
    load() {
      const { exercise, student, asking } = data();
      if (name !== document.activeElement) name.value = student;
      file.classList.toggle("pl-primary", !asking);
      chooser.root.hidden = exercise === null;
      chooser.inputs[0].value = String(exercise);
    },
  };
}

/** @param {LensHost} host @returns {Lens<"practice">} */
export function create(host) {
  const { root, server } = host;
  /** @type {Model} */
  let model;
  /** @type {LensData["practice"]} */
  let data;
  /** @type {ReturnType<typeof pointsForm> | null} */
  let form = null;
  let asked = "";
  /** @type {Act} */
  const act = (action, values) =>
    server?.send({ kind: "act", lens: "practice", action, values, step: data.question });
  const [question, now, rule] = [el("strong"), el("p"), el("p", "pl-small")];
  const feedback = el("p", { class: "pl-feedback", role: "status", "data-testid": "feedback" });
  const [answer, last, foot] = [el("div"), new Working(), footer(act, host, () => data)];
  const heading = el("div", { "data-testid": "question" }, question, now, rule);
  root.append(heading, answer, feedback, last.root, foot.root);

  /** A wrong try leaves the form as it is, to be put right. */
  function ask() {
    const { X, y } = model.points;
    const key = JSON.stringify([data.question, model.settings, [...X], [...y]]);
    if (key === asked) return;
    asked = key;
    const focused = answer.contains(document.activeElement);
    if (data.asking === "points") form = pointsForm(model, data.several, act, host);
    else form = data.asking && weightsForm(model, data.used, act);
    form?.root.append(button(t("Show me"), () => act("reveal")));
    answer.replaceChildren(form?.root ?? "");
    if (focused) form?.inputs[0].focus();
  }

  return {
    load(loaded, given) {
      [model, data] = [loaded, given];
      const { b, rate } = model.notation.symbols;
      const w = whole(model.weights(model.updates).slice(0, -1));
      const eta = rate ? `, ${rate} = ${exact(model.settings.eta)}` : "";
      write(question, questionText(model, data));
      write(now, `w = ${w}, ${b} = ${biasAt(model, model.updates)}${eta}`);
      write(rule, data.rule);
      write(feedback, data.feedback);
      feedback.dataset.tone = data.tone;
      ask();
      foot.load();
    },
    show(step) {
      last.root.hidden = !step;
      last.show(arithmetic(model, step));
    },
    layers(step, geometry) {
      const chosen = (step === model.updates && form?.chosen()) || [];
      const [gap, edge] = chosen.length > 8 ? [8, 1] : [34, 2];
      const circle = marker("circle-open", theme.text, dotSize(model.size) + gap, edge);
      return [{ ...geometry.points(chosen), ...circle }];
    },
    tap(index) {
      if (data.asking !== "points" || index < 0) return;
      form?.inputs[index].click();
      form?.inputs[index].focus();
    },
  };
}
