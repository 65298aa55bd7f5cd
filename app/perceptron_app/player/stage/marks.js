// What every kind of stage draws about the points themselves.

import { range } from "../lists.js";
import { coordinates, foot } from "../plot/shapes.js";
import {
  area,
  classSymbol,
  dotSize,
  dots,
  labelled,
  marker,
  ring,
  wrongMark,
} from "../plot/styles.js";
import { plotText, t } from "../text.js";
import { classColour, theme } from "../theme.js";

/** @typedef {import("../model.js").Model} Model */

export const NUMBERED_UP_TO = 12;
export const UNSHADED = { positive: [], negative: [] };

/** @param {Numbers} labels @param {number} label */
const withLabel = (labels, label) => range(labels.length).filter((i) => labels[i] === label);

/** @param {Model} model @param {Numbers} labels @param {Geometry["points"]} place @returns {Trace[]} */
export function classTraces(model, labels, place) {
  const numbered = labels.length <= (model.width > 1 ? NUMBERED_UP_TO : NUMBERED_UP_TO / 3);
  return [1, -1].map((label, i) => {
    const members = withLabel(labels, label);
    const numbers = numbered ? members.map((index) => `\u2002\u2009${index + 1}`) : [];
    return {
      ...place(members),
      ...labelled(dots(label, labels.length), numbers, { position: "bottom right" }),
      mode: numbered ? "markers+text" : "markers",
      name: plotText(model.points.legend[i]),
    };
  });
}

/** @param {Model} model @param {number[]} indices @param {Pick<Geometry, "points">} geometry @param {string} colour @returns {Trace} */
export const rings = (model, indices, geometry, colour) => ({
  ...geometry.points(indices),
  ...ring(colour, model.size, indices.length),
});

/** Squares round the mistakes, and rings round the update's points. A point that was looked at and
 * found right has a faint ring.
 * @param {Model} model @param {number} step @param {Geometry} geometry @param {Visit | null} visit
 * @param {StageParts} drawn @returns {Trace[]} */
export function stepMarks(model, step, geometry, visit, drawn) {
  if (!drawn.mistakes) return [];
  const ringed = visit ? [visit.index] : model.used(step);
  const colour = visit?.updated === false ? theme.muted : theme.ring;
  return [
    { ...geometry.points(model.wrong(step)), ...wrongMark(model.size) },
    rings(model, drawn.update ? ringed : [], geometry, colour),
  ];
}

/** The test points, hollow. @param {Model} model @returns {Trace[]} */
export function testTraces({ test, width, size }) {
  const place = placer(test.X, width);
  const diameter = dotSize(size + test.y.length) * 0.85;
  return [1, -1].map((label) => ({
    ...place(withLabel(test.y, label)),
    ...marker(`${classSymbol(label)}-open`, classColour(label), diameter, 1.6),
  }));
}

/** @param {{ positive: (Numbers | null)[], negative: (Numbers | null)[] }} sides @returns {Trace[]} */
export const shading = ({ positive, negative }) => [
  { ...coordinates(positive), ...area(theme.positive, 0.11) },
  { ...coordinates(negative), ...area(theme.negative, 0.11) },
];

/** Why no boundary is in view. @param {Model} model @param {number} step @param {boolean} visible */
export function absence({ size, ran, run, linear, width }, step, visible) {
  if (!size || !ran) return "";
  if (run.norms[step] === 0)
    return width > 2 ? t("w = 0, so there is no hyperplane.") : t("w = 0, so there is no line.");
  if (visible) return "";
  if (!linear) return t("This view is all one class, so it has no boundary.");
  return width > 2 ? t("The plane is outside this view.") : t("The line is outside this view.");
}

/** The data's own coordinates, for stages whose axes are the features.
 * @param {Numbers} X @param {number} width @returns {Geometry["points"]} */
export const placer = (X, width) => (indices) => {
  const along = (/** @type {number} */ j) => indices.map((i) => (j < width ? X[i * width + j] : 0));
  return { x: along(0), y: along(1), ...(width > 2 && { z: along(2) }) };
};

/** From each of these spots to the line or plane, if there is one.
 * @param {Model} model @param {number} step @param {Numbers[]} spots */
export function perpendiculars(model, step, spots) {
  if (!model.linear || !model.run.norms[step]) return [];
  return spots.flatMap((spot) => [spot, foot(model.weights(step), spot), null]);
}
