// Try it yourself: two handles or the sliders set a line, and Python scores it.

import { range } from "../lists.js";
import { lossFigures, lossNames } from "../pictures/curves.js";
import { newGesture } from "../session/pending.js";
import { dragHandle, handlesOn, handleTrace } from "../stage/handles.js";
import { drops } from "../stage/layers.js";
import { exact, factor, sum, t } from "../text.js";
import { fixedBias } from "../ui/arithmetic.js";
import { button, el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Values } from "../ui/readout.js";
import { WeightSliders } from "../ui/weight-sliders.js";
import { weightsForm } from "../ui/weights-form.js";

const MOST_SCORES_LISTED = 6;

/** A point's score, worked out. @param {import("../model.js").Model} model @param {number} index */
function scoreRow(model, index) {
  const [w1, w2, b] = model.weights(0);
  const x = model.point(index);
  const terms = [`${exact(w1)}×${factor(x[0])}`, `${exact(w2)}×${factor(x[1])}`];
  if (b) terms.push(exact(b));
  const key = model.points.y[index] > 0 ? "pl-key-positive" : "pl-key-negative";
  const working = el("span", "pl-maths", `${sum(terms)} = ${exact(model.score(0, x))}`);
  return el("div", key, t("Point {point}", { point: index + 1 }), working);
}

/** @extends {Picture<"trial">} */
export class Trial extends Picture {
  values = new Values();
  sliders = new WeightSliders((line, gesture) => this.slide(line, gesture));
  scores = el("div", { class: "pl-scores", "data-testid": "scores" });
  formHolder = el("div");
  fixed = el("p");
  /** @type {ReturnType<typeof weightsForm> | null} */
  form = null;
  swap = button(t("Swap sides"), () =>
    this.send(
      "line",
      [...this.line].map((value) => -value),
    ),
  );
  /** @type {number[][]} */
  handles = [];
  /** The lines of the last drag. On any other, as after Undo, the handles are placed afresh. */
  dragged = new Set();

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    const start = button(t("Start the perceptron from this line"), () => this.send("adopt", []));
    host.root.append(this.values.root);
    const buttons = el("div", "pl-toggles", this.swap, start);
    if (host.server) host.root.append(this.sliders.root, this.formHolder, this.fixed, buttons);
    host.root.append(this.scores);
  }

  get line() {
    return this.model.weights(0);
  }

  /** @param {string} action @param {(number | string)[]} values @param {number} [gesture] */
  send(action, values, gesture) {
    if (gesture) this.dragged.add(values.join());
    else this.dragged.clear();
    this.host.server?.send({ kind: "act", lens: "trial", action, values, gesture });
  }

  /** @param {number[]} line @param {number} gesture */
  slide(line, gesture) {
    this.send("line", line, gesture);
    this.dragged.clear(); // the handles must follow the line
  }

  load() {
    const { model, data } = this;
    const [w1, w2, b] = this.line;
    const bias = model.notation.sign * b;
    if (!this.dragged.has(data.asked?.join())) this.dragged.clear();
    this.values.load(lossNames().map((words) => ({ name: { words } })));
    this.values.show(lossFigures(model, data, 0));
    this.sliders.load(model);
    const listed = model.size <= MOST_SCORES_LISTED ? range(model.size) : [];
    this.scores.replaceChildren(...listed.map((index) => scoreRow(model, index)));
    this.fixed.hidden = model.settings.bias || this.host.hides("controls");
    write(this.fixed, fixedBias(model, 0));
    // A fixed b other than 0 decides which side is which.
    this.swap.hidden = !model.settings.bias && b !== 0;
    const form = weightsForm(model, t("Set"), ([first, second, third]) => {
      this.send("typed", [first, second, third ?? model.notation.sign * this.line[2]]);
    });
    // The old form stays if it has the same fields, so that it keeps the focus.
    if (form.root.textContent !== this.form?.root.textContent) this.form = form;
    if (this.form === form) this.formHolder.replaceChildren(form.root);
    for (const [j, input] of this.form?.inputs.entries() ?? [])
      input.value = String([w1, w2, bias][j]);
  }

  /** @param {number} _ @param {Geometry} geometry */
  layers(_, geometry) {
    if (this.host.hides("editing")) return [];
    if (geometry.box && !this.dragged.size) this.handles = handlesOn(this.line, geometry.box);
    return [
      drops(this.host.hides("working") ? [] : this.model.wrong(0), geometry),
      handleTrace(this.handles, geometry),
    ];
  }

  /** A click adds no point here. */
  tap = () => {};

  /** @param {Press} press */
  grab = ({ near }) => {
    const held = this.handles.findIndex(near);
    if (held < 0 || !this.host.server) return null;
    const gesture = newGesture();
    this.dragged.clear();
    return (/** @type {Press} */ press) => this.drag(held, press, gesture);
  };

  /** @param {number} held @param {Press} press @param {number} gesture */
  drag(held, press, gesture) {
    const throughOrigin = !this.model.settings.bias && !this.line[2];
    const handles = throughOrigin ? this.handles.with(1 - held, [0, 0]) : this.handles;
    const moved = dragHandle(handles, held, press);
    if (!moved) return;
    this.handles = moved.handles;
    this.send("line", moved.line, gesture);
    this.host.redraw();
  }
}
