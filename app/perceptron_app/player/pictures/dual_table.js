// The dual form's arithmetic and table.

import { abridged, exact, subscript, t, vector } from "../text.js";
import { biasAt, biasLine, updateHeading } from "../ui/arithmetic.js";
import { growthLine, rebuiltLines, testLine } from "../ui/dual-arithmetic.js";
import { DualPicture } from "../ui/dual-picture.js";
import { TextTable } from "../ui/text-table.js";

/** @extends {DualPicture<"dual_table">} */
export class DualTable extends DualPicture {
  rows = new TextTable(t("Dual"), this.host.jump);

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.working.root, this.rows.root);
  }

  /** @param {number} step */
  lines(step) {
    const { model, data } = this;
    return [
      updateHeading(model, step),
      ...(step ? [testLine(model, data, step)] : []),
      growthLine(model, data, step),
      biasLine(model, step),
      ...rebuiltLines(model, data, step),
    ];
  }

  extend() {
    super.extend();
    const { model } = this;
    const { dual, b } = model.notation.symbols;
    this.rows.loadText(["k", { words: t("point") }, dual, b], model.updates + 1, (step) => [
      String(step),
      abridged(model.used(step), (index) => String(index + 1), 3).join(),
      this.alphaAt(step),
      biasAt(model, step),
    ]);
  }

  /** All of α if there are few points, and otherwise what this update changed. @param {number} step */
  alphaAt(step) {
    const { model } = this;
    const { multiples, gram } = this.data;
    const hits = model.hits(step);
    if (gram) return vector([...hits].map((times) => multiples[times]));
    const changed = (/** @type {number} */ i) =>
      `${model.notation.symbols.dual}${subscript(i + 1)} = ${exact(multiples[hits[i]])}`;
    return abridged(model.used(step), changed, 3).join(", ") || "0";
  }

  /** @param {number} step */
  show(step) {
    super.show(step);
    this.rows.highlight(step);
  }
}
