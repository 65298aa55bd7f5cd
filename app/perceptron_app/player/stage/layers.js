// Layers that several pictures put on the stage.

import { largest } from "../lists.js";
import { clipped, coordinates, splitBox } from "../plot/shapes.js";
import { area, classSymbol, dotSize, labelled, marker, stroke } from "../plot/styles.js";
import { t } from "../text.js";
import { classColour, faded, theme } from "../theme.js";
import { rings } from "./marks.js";

/** @typedef {import("../model.js").Model} Model */

export const MOST_DROPS = 200;
const HALOS_UP_TO = 2000;

/** A perpendicular from each wrong point to the line, or from an even sample of very many.
 * @param {number[]} wrong @param {Geometry} geometry @returns {Trace} */
export function drops(wrong, geometry) {
  const every = Math.ceil(wrong.length / MOST_DROPS);
  const style = stroke(theme.wrong, wrong.length > 60 ? 1 : 2);
  return { ...geometry.drops(wrong.filter((_, i) => i % every === 0)), ...style };
}

/** The same w, with something added to b. @param {Numbers} weights @param {number} by */
export const shifted = (weights, by) => [...weights].with(-1, weights[weights.length - 1] + by);

/** Where the score is between −level and level. In three dimensions, only its two faces' outlines.
 * @param {Numbers} weights @param {number} level @param {Pick<Geometry, "box" | "line">} geometry
 * @param {string} colour @returns {Trace[]} */
export function band(weights, level, { box, line }, colour) {
  const aboveLowEdge = shifted(weights, level);
  const belowHighEdge = shifted(weights, -level).map((weight) => -weight);
  const edges = [aboveLowEdge, belowHighEdge].map((edge) => ({
    ...line(edge),
    ...stroke(faded(colour, 0.7), 1),
  }));
  if (!box) return edges;
  const corners = clipped(belowHighEdge, splitBox(aboveLowEdge, box).positive);
  return [{ ...coordinates(corners), ...area(colour, 0.18) }, ...edges];
}

/** ŵ_opt's line. @param {Numbers | null} weights @param {Geometry} geometry @returns {Trace[]} */
export function bestLine(weights, geometry) {
  if (!weights) return [];
  const name = t("ŵₒₚₜ's line, not the SVM's");
  return [{ ...geometry.line(weights), ...stroke(theme.good, 3, "dot"), name }];
}

/** ŵ_opt's line, and the points that fix γ and R.
 * @param {Model} model @param {Pick<PictureData["chain"], "support" | "farthest" | "optimal">} data
 * @param {Geometry} geometry @returns {Trace[]} */
export function landmarks(model, { support, farthest, optimal }, geometry) {
  const names = support.map((index) => (index === farthest ? "γ, R" : "γ"));
  const onlyFarthest = support.includes(farthest) ? [] : [farthest];
  return [
    ...bestLine(optimal, geometry),
    labelled(rings(model, support, geometry, theme.good), names, { maths: true }),
    labelled(rings(model, onlyFarthest, geometry, theme.muted), ["R"], { maths: true }),
  ];
}

/** The most updates that any point has caused. @param {Model} model */
export const mostHits = (model) => largest(model.hits(model.updates)) || 1;

/** A halo for each point, as large as its α. Among very many points they would be one blur.
 * @param {Model} model @param {number} most from `mostHits` @param {number} step @param {Geometry} geometry @returns {Trace[]} */
export function halos(model, most, step, geometry) {
  if (model.size > HALOS_UP_TO) return [];
  const support = model.support(step);
  const hits = model.hits(step);
  const least = dotSize(model.size);
  return [1, -1].map((label) => {
    const used = support.filter((index) => model.points.y[index] === label);
    const sizes = used.map((index) => least * (1.2 + 2.2 * Math.sqrt(hits[index] / most)));
    const colour = faded(classColour(label), 0.35);
    return { ...geometry.points(used), ...marker(classSymbol(label), colour, sizes) };
  });
}
