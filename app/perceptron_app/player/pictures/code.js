// The running learner's source, with this step's values. On the static site it can be edited.

import { range } from "../lists.js";
import { draft } from "../session/own-code.js";
import { exact, t, vector } from "../text.js";
import { updateHeading, wAt } from "../ui/arithmetic.js";
import { CodeEditor } from "../ui/code-editor.js";
import { DepartureNote } from "../ui/departure.js";
import { button, el, write } from "../ui/dom.js";
import { Listing } from "../ui/listing.js";
import { Picture } from "../ui/picture.js";
import { writeLine } from "../ui/readout.js";
import { save } from "../ui/share.js";

/** @typedef {import("../model.js").Model} Model */

const SAMPLED_STEPS = 24;

/** What to write beside a line. The code has b, even where the textbook has a threshold.
 * @param {Model} model @param {Value} value @param {number} step */
export function valueText(model, { kind, name }, step) {
  const b = exact(model.run.biases[step]);
  if (kind === "w") return `${name} = ${wAt(model, step)}`;
  if (kind === "b") return `${name} = ${b}`;
  if (kind === "weights") return `w = ${wAt(model, step)}, b = ${b}`;
  if (kind === "alpha") {
    const alpha = Array.from(model.hits(step), (hits) => hits * model.run.rate);
    return `α = ${vector(alpha.map((value) => Number(value.toPrecision(15))))}`;
  }
  const [index] = model.used(step);
  if (index === undefined) return "";
  if (kind === "wrong") return t("wrong: {count}", { count: model.wrongCount(step - 1) });
  if (kind === "index") return `${name} = ${index}`;
  const score = model.score(step - 1, model.point(index));
  return `y(w·x+b) = ${exact(model.points.y[index] * score)}`;
}

/** The characters that each line's value needs, so that the lines stay still as the run plays.
 * @param {Model} model @param {Value[]} values */
function roomFor(model, values) {
  const steps = range(SAMPLED_STEPS + 1).map((i) => Math.ceil((i * model.updates) / SAMPLED_STEPS));
  const spare = model.updates > SAMPLED_STEPS ? 2 : 0;
  /** @param {Value} value */
  const longest = (value) => Math.max(...steps.map((step) => valueText(model, value, step).length));
  return new Map(values.map((value) => [value.line, longest(value) + spare + 1]));
}

/** @extends {Picture<"code">} */
export class Code extends Picture {
  heading = el("div", { class: "pl-code-heading", "data-testid": "working" });
  listing = new Listing(t("Code"), (line) => this.edit(line));
  editor = new CodeEditor(
    () => this.keepDraft(),
    () => this.run(),
  );
  departure = new DepartureNote();
  editButton = button(t("Edit"), () => this.edit(this.data.failedAt ?? this.data.loop[0]));
  runButton = button(t("Run"), () => this.run());
  resetButton = button(t("Reset"), () => this.reset());
  saveButton = button(t("Save as .py"), () => this.save());
  hint = el("span", "pl-small");
  editable = Boolean(this.host.server?.runsCode);
  editing = false;
  /** What the listing was last built from. */
  listed = "";
  /** The code that Reset took away, until something else is typed. @type {string | null} */
  discarded = null;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.runButton.classList.add("pl-primary");
    this.listing.root.classList.toggle("pl-pickable", this.editable);
    const buttons = [this.editButton, this.runButton, this.resetButton, this.saveButton];
    const actions = el("div", "pl-code-actions", ...buttons, this.hint);
    const parts = [this.heading, this.listing.root, this.editor.root, this.departure.root];
    host.root.append(...parts, actions);
  }

  load() {
    const { source, own, values, failedAt, mostCharacters } = this.data;
    this.editor.root.maxLength = mostCharacters;
    if (!this.listed && this.editable) {
      this.editor.root.value = draft.get() ?? source;
      this.editing = own && this.editor.root.value !== source;
    }
    this.arrange();
    const room = roomFor(this.model, values);
    const listed = JSON.stringify([source, own, failedAt, ...room]);
    if (listed === this.listed) return;
    this.listed = listed;
    // The lab's own imports and helper would only be in the way. They are in the editor and the file.
    const shown = own ? [1, source.trimEnd().split("\n").length] : this.data.function;
    this.listing.load(source, shown, this.data.function, room);
    if (failedAt) this.listing.blame(failedAt);
  }

  /** @param {number} step */
  show(step) {
    const { model } = this;
    const ran = model.ran && !this.data.failedAt;
    writeLine(this.heading, ran ? updateHeading(model, step) : "");
    for (const value of this.data.values)
      this.listing.showValue(value.line, ran ? valueText(model, value, step) : "");
    this.departure.show(model, step);
  }

  /** Shows the listing or the editor, with the buttons that suit it. */
  arrange() {
    const { editable, editing } = this;
    const hasOwn = editing || this.data.own || draft.get() !== null;
    this.host.root.classList.toggle("pl-editing", editing);
    this.listing.root.hidden = editing;
    this.editor.root.hidden = !editing;
    this.editButton.hidden = !editable || editing;
    this.runButton.hidden = !editing;
    this.resetButton.hidden = !editable || !(hasOwn || this.discarded);
    this.saveButton.hidden = !editable && this.data.own;
    write(this.resetButton, this.discarded ? t("Undo reset") : t("Reset"));
    write(this.hint, this.hintText());
  }

  hintText() {
    const { server } = this.host;
    if (this.editing) return t("Ctrl+Enter runs. Esc, then Tab, leaves the box.");
    if (this.editable || !server) return "";
    const isNotebook = !server.page;
    if (isNotebook && this.data.own) return "";
    if (isNotebook) return t("To run your own: show(X, y, learner=f)");
    if (this.data.own) return t("Save your file, and it runs again.");
    return t("To edit it, save it and start: perceptron-lab --learner my_perceptron.py");
  }

  /** @param {number} line */
  edit(line) {
    if (!this.editable) return;
    if (draft.get() === null) this.editor.root.value = this.data.source;
    this.editing = true;
    this.arrange();
    this.editor.goTo(line);
  }

  keepDraft() {
    draft.set(this.editor.root.value);
    this.discarded = null;
    this.arrange();
  }

  run() {
    this.editing = false;
    this.keepDraft();
    this.host.server?.send({ kind: "code", source: this.editor.root.value });
    this.editButton.focus();
  }

  /** Goes back to the lab's own code. A second press brings the visitor's back. */
  reset() {
    if (this.discarded) {
      this.editor.root.value = this.discarded;
      return this.run();
    }
    this.discarded = draft.get();
    draft.set(null);
    this.editing = false;
    this.host.server?.send({ kind: "code", source: null });
    this.arrange();
  }

  save() {
    const content = this.editing ? this.editor.root.value : this.data.source;
    save({ file: "my_perceptron.py", content });
  }
}
