// The hidden layer's square: the corner that each point lands on, and the output unit's line.

import { coordinates, cornersOf, splitBox } from "../plot/shapes.js";
import { Sketch } from "../plot/sketch.js";
import { dots, ring, stroke, words, wrongMark } from "../plot/styles.js";
import { shading, UNSHADED } from "../stage/marks.js";
import { count, t } from "../text.js";
import { theme } from "../theme.js";

/** @typedef {import("../model.js").Model} Model */
/** The points of one class on one corner, which is `shared` if the other class is there too.
 * @typedef {{ corner: number[], label: number, members: number[], shared: boolean }} Pile */

export const CORNERS = cornersOf({ x0: 0, x1: 1, y0: 0, y1: 1 });
const BOX = { x0: -0.4, x1: 1.4, y0: -0.4, y1: 1.4 };
const MOST_NAMED = 3;
const APART_PIXELS = 18;

/** @param {Model} model @param {Float64Array} hidden each point's (h₁, h₂) @returns {Pile[]} */
function pilesOf(model, hidden) {
  return CORNERS.flatMap((corner) => {
    const lands = (/** @type {number} */ i) =>
      hidden[2 * i] === corner[0] && hidden[2 * i + 1] === corner[1];
    const piles = [1, -1]
      .map((label) => ({ corner, label, members: model.members(label).filter(lands) }))
      .filter(({ members }) => members.length);
    return piles.map((pile) => ({ ...pile, shared: piles.length > 1 }));
  });
}

/** The points' numbers, or how many there are. @param {number[]} members */
const pileName = (members) =>
  members.length > MOST_NAMED ? `×${count(members.length)}` : members.map((i) => i + 1).join(", ");

export class HiddenSquare {
  sketch = new Sketch(t("The hidden square"), () => this.redraw());
  redraw = () => {};
  /** @type {Pile[]} */
  piles = [];

  /** @param {Model} model @param {Float64Array} hidden */
  load(model, hidden) {
    this.piles = pilesOf(model, hidden);
  }

  /** @param {Model} model @param {number} step */
  show(model, step) {
    const { sketch } = this;
    this.redraw = () => this.show(model, step);
    const axes = sketch.begin([24, 6, 4, 22], BOX, true);
    if (!axes) return;
    sketch.xAxis(axes, { title: "h₁", finest: 1 });
    sketch.yAxis(axes, { title: "h₂", finest: 1 });
    const weights = model.weights(step);
    const sides = splitBox(weights, axes.box);
    const wrong = new Set(model.wrong(step));
    const used = new Set(model.used(step));
    const marks = this.piles.flatMap((pile) => {
      // Two classes on one corner are drawn side by side, so that neither is hidden.
      const aside = pile.shared ? -pile.label * APART_PIXELS * theme.zoom * axes.pixel[0] : 0;
      const [x, y] = [pile.corner[0] + aside, pile.corner[1]];
      const spot = coordinates([[x, y]]);
      const nameAt = [x, y + (y ? 1 : -1) * 33 * theme.zoom * axes.pixel[1]];
      const outwards = pile.label > 0 ? "middle left" : "middle right";
      const lettering = { position: pile.shared ? outwards : "middle center" };
      return [
        { ...spot, ...dots(pile.label, 1) },
        { ...coordinates([nameAt]), ...words([pileName(pile.members)], lettering) },
        ...(pile.members.some((i) => wrong.has(i)) ? [{ ...spot, ...wrongMark(4) }] : []),
        ...(pile.members.some((i) => used.has(i)) ? [{ ...spot, ...ring(theme.ring, 9) }] : []),
      ];
    });
    sketch.paint(axes, [
      ...shading(weights.some(Boolean) ? sides : UNSHADED),
      { ...coordinates(sides.line), ...stroke(theme.text, 3) },
      ...marks,
    ]);
  }
}
