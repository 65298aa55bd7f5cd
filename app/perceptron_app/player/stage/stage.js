// The stage: picks the view that suits the data, and draws a step in it.

import { Plane } from "../plot/plane.js";
import { Space } from "../plot/space.js";
import { count, equation, t } from "../text.js";
import { button, el, write } from "../ui/dom.js";
import { DistanceView } from "./distances.js";
import { FeatureView } from "./features.js";
import { Framing } from "./framing.js";
import { dataRanges } from "./marks.js";
import { Film, figureImage } from "./picture.js";
import { SolidView } from "./solid.js";

/** @typedef {import("../model.js").Model} Model */

export class Stage {
  plane = new Plane(() => this.draw());
  space = new Space();
  framing = new Framing(this.plane);
  words = el("div", "pl-words");
  wrongCount = el("span");
  /** Null while the scene is three-dimensional. @type {FeatureView | DistanceView | null} */
  view = null;
  /** @type {SolidView | null} */
  solid = null;
  /** @type {AnyLens | null} */
  lens = null;
  /** @type {Trace[]} */
  still = [];
  /** @type {Film | null} */
  film = null;
  /** @type {Numbers} */
  weights = [];
  framed = "";
  step = 0;
  /** @type {Visit | null} */
  visit = null;
  gliding = 0;
  /** Whether the lens draws on the stage too. */
  layered = false;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.zoomButtons = el(
      "div",
      "pl-zoom",
      button(t("Zoom in"), () => this.surface.zoom(1 / 1.5), "in"),
      button(t("Zoom out"), () => this.surface.zoom(1.5), "out"),
      button(t("Fit the data"), () => this.fit(), "fit"),
    );
    const attributes = {
      class: "pl-stage",
      "data-testid": "stage",
      role: "img",
      "aria-label": t("The points and the current line"),
    };
    this.root = el("div", attributes, this.plane.root, this.space.root, this.words);
    this.previous = el("span", "pl-key-before", t("before"));
    this.stretched = el("em", "pl-small", t("axes on different scales"));
    this.legend = el(
      "div",
      "pl-legend",
      el("span", "pl-key-line", t("now")),
      this.previous,
      el("span", "pl-key-ring", t("point used")),
      el("span", "pl-key-wrong", this.wrongCount),
      this.stretched,
      this.zoomButtons,
    );
  }

  get surface() {
    return this.view ? this.plane : this.space;
  }

  fit() {
    if (this.view) this.plane.showBox(this.framing.fit(this.view));
    else this.space.look(null);
  }

  /** @param {Model} model @param {AnyLens | null} lens @param {string} frame the view is refitted when this changes */
  load(model, lens, frame) {
    const { plane, space } = this;
    const [before, framed] = [this.model, `${frame} ${model.width}`];
    const [sameData, sameLens] = [framed === this.framed, lens === this.lens];
    Object.assign(this, { model, lens, framed, film: null });
    if (!sameLens) plane.drawn = null; // its traces differ in kind, not only in place
    const solid = model.width === 3 && model.linear;
    this.view = solid ? null : new (model.width < 3 ? FeatureView : DistanceView)(model, plane);
    this.solid = null;
    plane.root.hidden = solid;
    space.root.hidden = !solid;
    this.previous.hidden = this.view instanceof DistanceView;
    if (!this.view) {
      const { ranges, equal } = dataRanges(model);
      space.measure();
      space.frame(ranges, model.points.axes, equal);
      if (!sameData) space.face(model.weights(model.updates));
      this.solid = new SolidView(model, space);
      return;
    }
    plane.titles = this.view.titles;
    // Distances depend on the run, so they are always refitted.
    plane.frame(
      sameData && this.view instanceof FeatureView
        ? this.framing.follow(this.view, model, before, this.extra())
        : this.framing.restart(this.view, this.extra()),
    );
  }

  extra() {
    return (this.view instanceof FeatureView && this.lens?.framing?.()) || [];
  }

  /** @param {number} step @param {number} glideMs @param {Visit | null} visit */
  show(step, glideMs, visit) {
    this.visit = visit;
    cancelAnimationFrame(this.gliding);
    const { model, view, framing } = this;
    const extra = this.extra();
    if (view && String(extra) !== String(framing.extra))
      this.plane.frame(framing.follow(view, model, model, extra));
    const [from, to] = [this.weights, model.weights(step)];
    const glides =
      glideMs &&
      model.linear &&
      model.width < 3 &&
      model.run.norms[this.step] &&
      model.run.norms[step];
    this.step = step;
    const began = performance.now();
    const move = () => {
      const time = glides ? Math.min((performance.now() - began) / glideMs, 1) : 1;
      const eased = 1 - (1 - time) ** 3;
      this.weights = time < 1 ? to.map((end, j) => from[j] + (end - from[j]) * eased) : to;
      this.draw();
      if (time < 1) this.gliding = requestAnimationFrame(move);
    };
    move();
    write(this.wrongCount, t("wrong: {count}", { count: model.wrongCount(step) }));
    Object.assign(this.root.dataset, {
      step,
      updates: model.updates,
      points: model.size,
      wrong: model.wrong(step).length,
    });
  }

  /** @param {number} step @param {Numbers} weights @param {Visit | null} [visit] */
  compose(step, weights, visit = null) {
    const { view, lens } = this;
    const normal = !lens?.drawsW?.();
    if (!view) {
      const solid = /** @type {SolidView} */ (this.solid);
      const { traces, words } = solid.draw(step, visit, normal);
      const layers = lens?.layers?.(step, solid.geometry(step), visit) ?? [];
      return { plotted: [], painted: [...traces, ...layers], still: [], words };
    }
    const { under, plotted, still, over, words } = view.draw(step, weights, visit, normal);
    const layers = lens?.layers?.(step, view.geometry(step), visit) ?? [];
    this.layered = layers.length > 0;
    const below = layers.filter((one) => !one.top && !one.over);
    return {
      plotted: [...plotted, ...layers.filter((one) => one.top)],
      painted: [...under, ...below, ...over, ...layers.filter((one) => one.over)],
      still,
      words,
    };
  }

  draw() {
    const { plane } = this;
    const { plotted, painted, still, words } = this.compose(this.step, this.weights, this.visit);
    write(this.words, words);
    this.stretched.hidden = this.view instanceof DistanceView || this.surface.equal;
    if (!this.view) {
      this.space.plot(painted);
      return;
    }
    if (still !== this.still || !plane.drawn) plane.paint(plane.still, still);
    this.still = still;
    plane.paint(plane.moving, painted);
    plane.plot(plotted);
    if (this.view instanceof FeatureView) this.root.dataset.dots = String(this.view.count);
  }

  /** @param {number} step @param {"png" | "svg" | "frame"} kind @param {Visit | null} [visit]
   * @returns {Promise<string>} a data address */
  picture(step, kind, visit = null) {
    const { model, surface, lens } = this;
    const instead = lens?.figure?.();
    if (instead)
      return figureImage(instead, "", kind === "svg" ? kind : "png", kind === "svg" ? 1 : 2);
    const { plotted, painted, still, words } = this.compose(step, model.weights(step), visit);
    const all = [...still, ...painted, ...plotted];
    const traces = this.view ? all : this.space.figure(all, kind !== "frame");
    const line =
      model.linear && model.width < 4
        ? `${equation(model.weights(step), model.notation.symbols.x)} = 0`
        : "";
    const title = `k = ${count(step)} / ${count(model.updates)}    ${words || line}`;
    if (kind !== "frame") {
      const layout = /** @type {Trace} */ (surface.layout);
      return figureImage({ data: traces, layout }, title, kind, kind === "svg" ? 1 : 2);
    }
    if (!(step || visit) || !this.film) this.film = new Film(surface, traces);
    return this.film.frame(traces, title);
  }
}
