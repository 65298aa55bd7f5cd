// The stage: picks the view that suits the data, and draws a step in it.

import { between } from "../plot/shapes.js";
import { Space } from "../plot/space.js";
import { count, equation, t } from "../text.js";
import { button, el, write } from "../ui/dom.js";
import { DistanceView } from "./distances.js";
import { FeatureView } from "./features.js";
import { Framing } from "./framing.js";
import { Graph } from "./graph.js";
import { Images } from "./images.js";
import { Legend } from "./legend.js";
import { Film, figureImage } from "./snapshot.js";
import { SolidView } from "./solid.js";

/** @typedef {import("../model.js").Model} Model */

/** Every trace of a drawing, from the bottom up. @param {Drawing} drawing */
const tracesOf = ({ still, under, plotted, over }) => [...still, ...under, ...plotted, ...over];

export class Stage {
  graph = new Graph(() => this.draw());
  space = new Space();
  images = new Images(() => this.draw());
  credit = el("p", "pl-small pl-credit");
  framing = new Framing(this.graph);
  missing = el("span");
  named = el("span", "pl-keyed");
  /** A line above the plot, where it covers no point. */
  words = el("div", "pl-stage-words", this.missing, this.named);
  /** The parts that a lesson's card hides. @type {DrawnCard["hidden"]} */
  hidden = [];
  /** @type {FeatureView | DistanceView | SolidView} */
  view;
  /** @type {import("../ui/lens.js").Lens | null} */
  lens = null;
  /** @type {Film | null} */
  film = null;
  /** Where the line is now, which may be on its way from one step to the next. @type {number[]} */
  weights = [];
  /** Names the data that the view was last fitted to. */
  framed = "";
  step = 0;
  /** @type {Visit | null} */
  visit = null;
  gliding = 0;
  /** Whether the picture draws on the stage too. */
  layered = false;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.view = new FeatureView(model, this.graph);
    const attributes = {
      class: "pl-stage",
      "data-testid": "stage",
      role: "img",
      "aria-label": t("The points and the current line"),
    };
    this.root = el(
      "div",
      attributes,
      this.images.root,
      this.words,
      this.graph.root,
      this.space.root,
    );
    this.legend = new Legend([
      button(t("Zoom in"), () => this.surface.zoom(1 / 1.5), "in"),
      button(t("Zoom out"), () => this.surface.zoom(1.5), "out"),
      button(t("Fit the data"), () => this.fit(), "fit"),
    ]);
  }

  get surface() {
    return this.view instanceof SolidView ? this.space : this.graph;
  }

  /** @returns {StageParts} */
  get parts() {
    const leftOut = [...this.hidden, ...(this.lens?.picture.replaces ?? [])];
    return {
      line: !leftOut.includes("line"),
      arrow: !leftOut.includes("arrow"),
      mistakes: !leftOut.includes("mistakes"),
      update: !leftOut.includes("timeline"), // the ring, and the line before
    };
  }

  fit() {
    if (this.view instanceof SolidView) this.space.look(null);
    else this.graph.showBox(this.framing.fit(this.view));
  }

  /** @param {Model} model @param {Stage["lens"]} lens @param {string} frame the view is refitted when this changes */
  load(model, lens, frame) {
    const { graph, space, framing } = this;
    const before = this.model;
    const framed = `${frame} ${model.width}`;
    const sameData = framed === this.framed;
    Object.assign(this, { model, lens, framed, film: null });
    const solid = model.width === 3 && model.linear;
    graph.root.hidden = solid;
    space.root.hidden = !solid;
    this.legend.load(model, this.parts);
    const { pixels } = model.points;
    this.images.root.hidden = !(pixels && model.linear);
    write(this.credit, pixels?.credit ?? "");
    if (pixels) this.images.measure();
    if (solid) {
      this.view = new SolidView(model, space);
      if (!sameData) space.face(model.weights(model.updates));
      return;
    }
    const view = model.width < 3 ? new FeatureView(model, graph) : new DistanceView(model, graph);
    this.view = view;
    graph.titles = view.titles;
    // Distances depend on the run, so they are always refitted.
    if (sameData && view instanceof FeatureView)
      graph.frame(framing.follow(view, model, before, this.wantedInView()));
    else graph.frame(framing.restart(view, this.wantedInView()));
  }

  wantedInView() {
    return this.view instanceof FeatureView ? (this.lens?.picture.framing() ?? []) : [];
  }

  /** @param {number} step @param {number} glideMs @param {Visit | null} visit */
  show(step, glideMs, visit) {
    const { model, view, framing } = this;
    const extra = this.wantedInView();
    if (view instanceof FeatureView && String(extra) !== String(framing.extra))
      this.graph.frame(framing.follow(view, model, model, extra));
    const bothHaveLines = model.run.norms[this.step] && model.run.norms[step];
    const glides = view instanceof FeatureView && model.linear && bothHaveLines;
    this.step = step;
    this.visit = visit;
    this.glideTo([...model.weights(step)], glides ? glideMs : 0);
    this.legend.showWrong(model.wrongCount(step));
    Object.assign(this.root.dataset, {
      step,
      updates: model.updates,
      points: model.size,
      wrong: model.wrong(step).length,
    });
  }

  /** @param {number[]} end @param {number} duration in milliseconds */
  glideTo(end, duration) {
    cancelAnimationFrame(this.gliding);
    const start = this.weights;
    const began = performance.now();
    const move = () => {
      const share = duration ? (performance.now() - began) / duration : 1;
      this.weights = share < 1 ? between(start, end, 1 - (1 - share) ** 3) : end;
      this.draw();
      if (share < 1) this.gliding = requestAnimationFrame(move);
    };
    move();
  }

  /** The view's own drawing, with the picture's layers.
   * @param {number} step @param {Numbers} weights @param {Visit | null} visit @returns {Drawing} */
  compose(step, weights, visit) {
    const picture = this.lens?.picture;
    const own = this.view.draw(step, weights, visit, this.parts);
    const layers = picture?.layers(step, this.view.geometry(step), visit) ?? [];
    this.layered = layers.length > 0;
    // A card that has not yet shown the line, or w, does not speak of it either.
    const speaksOfW = this.model.run.norms[step] === 0;
    const silent = !this.parts.line || (speaksOfW && this.hidden.includes("arrow"));
    return {
      ...own,
      words: silent ? "" : own.words,
      under: [...layers.filter((layer) => !layer.over), ...own.under],
      over: [...own.over, ...layers.filter((layer) => layer.over)],
      key: layers.find((layer) => layer.name && layer.x?.length),
    };
  }

  draw() {
    const { view, images } = this;
    const drawing = this.compose(this.step, this.weights, this.visit);
    this.say(drawing);
    if (!images.root.hidden) images.show(images.traces(this.model, this.step, this.visit));
    this.legend.stretched.hidden = view instanceof DistanceView || this.surface.equal;
    if (view instanceof SolidView) this.space.plot(tracesOf(drawing));
    else this.graph.show(drawing);
    if (view instanceof FeatureView) this.root.dataset.dots = String(view.count);
  }

  /** Says what is missing from the plot, and names a layer's line. @param {Drawing} drawing */
  say({ words, key }) {
    write(this.missing, words);
    write(this.named, key?.name ?? "");
    if (!key?.line) return;
    const style = key.line.dash === "solid" ? "solid" : "dotted";
    this.named.style.setProperty("--pl-line", `3px ${style} ${key.line.color}`);
  }

  /** @param {number} step @param {"png" | "svg" | "frame"} kind @param {Visit | null} [visit]
   * @returns {Promise<string>} a data address */
  picture(step, kind, visit = null) {
    const { model, images } = this;
    const format = kind === "svg" ? "svg" : "png";
    const scale = kind === "svg" ? 1 : 2;
    const instead = this.lens?.picture.figure();
    if (instead) return figureImage(instead, "", format, scale);

    const weights = model.weights(step);
    const drawing = this.compose(step, weights, visit);
    const surface = images.root.hidden ? this.surface : images;
    const drawn = surface === images ? images.traces(model, step, visit) : tracesOf(drawing);
    const traces = surface.figure(drawn, kind !== "frame");
    const fits = model.linear && model.width < 4 && this.parts.line;
    const line = fits ? `${equation(weights, model.notation.symbols.x)} = 0` : "";
    const title = `k = ${count(step)} / ${count(model.updates)}    ${drawing.words || line}`;
    const layout = /** @type {Trace} */ (surface.layout);
    if (kind !== "frame") return figureImage({ data: traces, layout }, title, format, scale);
    if (!(step || visit) || !this.film) this.film = new Film(surface, traces);
    return this.film.frame(traces, title);
  }
}
