// One point going through the neuron: inputs, weights, sum and sign.

import { range } from "../lists.js";
import { rings } from "../stage/marks.js";
import { exact, subscript, t } from "../text.js";
import { theme } from "../theme.js";
import { inOrder, pointHeading, pointLine, updateHeading } from "../ui/arithmetic.js";
import { NeuronDiagram } from "../ui/neuron-diagram.js";
import { Picture } from "../ui/picture.js";
import { PointChooser } from "../ui/point-chooser.js";
import { Working } from "../ui/readout.js";

/** @typedef {import("../model.js").Model} Model */

const MOST_INPUTS = 4;

/** @param {Model} model @param {number} index @param {number} step whose weights are on the wires
 * @param {boolean} updating whether to add what they become */
function wiresOf(model, index, step, updating) {
  const { width, notation, settings } = model;
  const x = model.point(index);
  const now = model.weights(step);
  const next = model.weights(step + 1);
  /** @param {string} input @param {string} name @param {number} j @param {number} sign */
  const wire = (input, name, j, sign = 1) => ({
    input,
    weight: `${name} = ${exact(sign * now[j], 3)}`,
    next: updating && next[j] !== now[j] ? `→ ${exact(sign * next[j], 3)}` : "",
  });
  /** @param {number} j */
  const feature = (j) =>
    wire(`${notation.symbols.x}${subscript(j + 1)} = ${exact(x[j], 3)}`, `w${subscript(j + 1)}`, j);
  const wires =
    width > MOST_INPUTS
      ? [feature(0), feature(1), null, feature(width - 1)]
      : range(width).map(feature);
  if (!settings.bias && !now[width]) return wires;
  return inOrder(
    model,
    wires,
    wire(exact(notation.sign), notation.symbols.b, width, notation.sign),
  );
}

/** @param {Model} model @param {number} index @param {number} score @param {boolean} updating */
function judgement(model, index, score, updating) {
  let verdict = t("That is wrong.");
  if (!score && model.settings.tie === "mistake") verdict = t("A sum of 0 counts as a mistake.");
  else if (model.predicted(score) === model.points.y[index]) verdict = t("That is right.");
  if (!updating || !model.byTheBook) return verdict;
  if (model.batch) return `${verdict} ${t("All the mistakes together change the weights.")}`;
  return `${verdict} ${t("So the weights change.")}`;
}

/** @extends {Picture<"neuron">} */
export class Neuron extends Picture {
  working = new Working();
  diagram = new NeuronDiagram();
  chooser = new PointChooser(this.host);

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.working.root, this.diagram.root, this.chooser.root);
  }

  load() {
    this.diagram.forgetWidths();
    this.chooser.load(this.model.size);
  }

  /** @param {number} step @param {Visit | null} visit */
  pointAt(step, visit) {
    return this.chooser.index ?? visit?.index ?? this.model.used(step)[0] ?? 0;
  }

  /** @param {number} step @param {Visit | null} visit */
  show(step, visit) {
    const { model } = this;
    const { symbols } = model.notation;
    const index = this.pointAt(step, visit);
    // An update's point is shown with the weights that got it wrong. Any other has the current ones.
    const hasUpdate = model.used(step).length > 0 && visit?.updated !== false;
    const updating = this.chooser.index === null && hasUpdate;
    const tested = updating ? step - 1 : step;
    const score = model.score(tested, model.point(index));
    const output = model.predicted(score);
    this.working.show([
      updating && !model.batch ? updateHeading(model, step) : pointHeading(model, index),
      pointLine(model, "output", tested, index),
      { words: judgement(model, index, score, updating) },
    ]);
    this.diagram.show({
      wires: wiresOf(model, index, tested, updating),
      sum: exact(score, 3),
      rule: symbols.labels.includes(0) ? t("cut-off") : t("sign"),
      output,
      label: model.label(output),
      name: symbols.output,
    });
  }

  /** @param {number} step @param {Geometry} geometry @param {Visit | null} visit */
  layers(step, geometry, visit) {
    const { model } = this;
    // Among a batch's rings, this one must stand out.
    const ring = rings(model, [this.pointAt(step, visit)], geometry, theme.text);
    return [{ ...ring, over: model.batch }];
  }
}
