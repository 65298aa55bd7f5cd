// The player: draws the page's state as the stage, verdict, lens and timeline, all on one step.

import { FeatureView } from "./stage/features.js";
import { Gestures } from "./stage/gestures.js";
import { Stage } from "./stage/stage.js";
import { t } from "./text.js";
import { readTheme } from "./theme.js";
import { Card } from "./ui/card.js";
import { button, el, write } from "./ui/dom.js";
import { InForce } from "./ui/in-force.js";
import { listenForKeys, showHelp } from "./ui/keys.js";
import { Panel } from "./ui/panel.js";
import { openShare } from "./ui/share.js";
import { describeStep } from "./ui/spoken.js";
import { Status } from "./ui/status.js";
import { Timeline } from "./ui/timeline.js";
import { Toolbar } from "./ui/toolbar.js";
import { Verdict } from "./ui/verdict.js";

/** @typedef {import("./session/state.js").PageState} PageState */
/** @typedef {NonNullable<PageState["shown"]>} Shown */

/** The step has settled once it has not changed for this long. */
const SETTLE_MS = 250;
/** The longest that a lens may fall behind playback or a drag. */
const LENS_LAG_MS = 200;
/** A change in any of these means loading the stage and the lens again. */
const RELOADING_KEYS = /** @type {const} */ (["lens", "visits", "panels", "ahead"]);

export class Player {
  spoken = el("div", { class: "pl-unseen", "aria-live": "polite", "data-testid": "live" });
  listeners = new AbortController();
  settleTimer = 0;
  /** The state as it was last drawn. @type {Partial<Shown & { frame: number, outdated: boolean }>} */
  drawn = {};
  /** How many places of the run the lens was last given, and when. It has none of a new run. */
  lensLoaded = { places: -1, at: 0 };
  onSettled = () => {};

  /** @param {PageState} state which must have something to show @param {Server | null} server
   * @param {Document | HTMLElement} keyboard where key presses are ours */
  constructor(state, server, keyboard) {
    this.state = state;
    this.server = server;
    this.playhead = state.playhead;
    this.ownsPage = keyboard === document;
    this.card = new Card(server, () => this.panel.lens?.showAnswer());
    this.stage = new Stage(this.model);
    this.timeline = new Timeline(this.playhead, (glideMs) => this.showStep(glideMs));
    this.verdict = new Verdict(server);
    this.inForce = new InForce(server);
    this.status = new Status(server);
    this.toolbar = server && new Toolbar(server);
    /** @type {Panel} */
    this.panel = new Panel(
      this.view.tabs,
      this.lensHost(),
      (name) => this.openLens(name),
      () => this.setView({ panels: this.view.panels === "lens" ? "all" : "lens" }),
    );
    const present = () => this.setView({ present: !this.view.present });
    this.presentButton = button(t("Presenter mode"), present, "present");
    /** @type {HTMLElement} */
    this.root = this.layOut();
    new Gestures(this);
    listenForKeys(keyboard, this, this.listeners.signal);
  }

  get model() {
    return /** @type {Shown} */ (this.state.shown).model;
  }

  get view() {
    return /** @type {Shown} */ (this.state.shown).view;
  }

  get dots() {
    return /** @type {Shown} */ (this.state.shown).dots;
  }

  /** @returns {LensHost} */
  lensHost() {
    const { server, timeline, playhead } = this;
    return {
      server,
      jump: (step) => timeline.jump(step),
      seek: (place) => timeline.seek(place),
      visits: () => playhead.visits?.upTo(playhead.furthest) ?? null,
      showVisits: (visits) => this.setView({ visits }),
      hides: (part) => this.view.card?.hidden.includes(part) ?? false,
      redraw: () => timeline.show(),
      notify: (text) => this.status.notify(text),
    };
  }

  layOut() {
    const { server, stage } = this;
    const extras = el("div", "pl-extras");
    if (server) {
      const share = button(t("Share"), () => openShare(this, server));
      extras.append(share, this.presentButton);
    }
    extras.append(button(t("Glossary and shortcuts"), () => showHelp(this.root), "help"));
    const left = el(
      "div",
      "pl-left",
      this.toolbar?.root ?? "",
      stage.root,
      stage.legend.root,
      stage.credit,
    );
    const bottom = el("div", "pl-bottom", this.timeline.root, extras);
    const parts = [this.card.root, left, bottom, this.verdict.root, this.panel.root, this.spoken];
    const root = el("div", "pl", ...parts);
    this.status.stayInSight(root, left);
    return root;
  }

  /** @param {string} name */
  openLens(name) {
    if (this.server) this.server.send({ kind: "lens", name });
    else this.state.show({ ...this.view, lens: name }, this.model);
  }

  /** @param {Omit<Extract<Edit, { kind: "view" }>, "kind">} change */
  setView(change) {
    if (this.server) this.server.send({ kind: "view", ...change });
    else this.state.show(Object.assign({}, this.view, change), this.model);
  }

  /** Draws whatever has changed in the state. @param {News} news */
  draw({ cue, notice }) {
    const { state, model, view, dots, drawn: before } = this;
    const { frame, outdated } = state;
    this.drawn = { model, view, dots, frame, outdated };
    const newFrame = frame !== before.frame;
    const restyled = view !== before.view && this.arrange(before.view, newFrame);
    const newView = RELOADING_KEYS.some((key) => view[key] !== before.view?.[key]);
    const reloads = restyled || newFrame || newView || model !== before.model;
    const newDots = dots !== before.dots;
    const newlyOutdated = outdated !== before.outdated;

    if (view !== before.view || newlyOutdated) this.card.show(view.card, this.facts());
    if (cue) this.timeline.pause();
    if (reloads || view !== before.view) this.showSettings();
    if (reloads) this.load();
    if (reloads || newDots) this.showDots(reloads);
    if (reloads || cue || newlyOutdated) this.timeline.show();
    else if (newDots) this.stage.draw();
    if (cue?.play && view.panels === "welcome") this.timeline.playWelcome();
    else if (cue?.play) this.timeline.play();

    this.root.classList.toggle("pl-outdated", outdated);
    this.toolbar?.show(state, this.editing());
    this.status.show(state);
    if (notice !== undefined) this.status.notify(notice);
  }

  /** The numbers that the card quotes, which are unknown while the run is outdated. */
  facts() {
    return this.state.outdated ? {} : this.model.facts;
  }

  /** Lists the settings in force in the verdict. In a lesson they go on the card instead, since
   * a taller verdict would shrink the plot above it. */
  showSettings() {
    const { inForce, model, view } = this;
    inForce.show(model.inForce, view.card?.settings ?? []);
    let home = this.verdict.root;
    if (view.card?.place) home = this.card.root;
    else if (view.panels === "stage" && !view.card) home = this.stage.legend.root;
    if (inForce.root.parentElement !== home) home.append(inForce.root);
  }

  /** How points can be changed. @returns {Editing} */
  editing() {
    if (this.panel.lens?.tap) return "none";
    return this.model.width < 3 ? "stage" : "table";
  }

  /** Lays the panels out for the view. Returns whether type sizes or colours have changed.
   * @param {ViewState | undefined} before @param {boolean} newFrame */
  arrange(before, newFrame) {
    const { root, panel } = this;
    const { card, present, panels } = this.view;
    root.classList.toggle("pl-present", present);
    root.classList.toggle("pl-carded", Boolean(card));
    root.classList.toggle("pl-lesson", Boolean(card?.place));
    root.dataset.panels = panels;
    root.dataset.openLens = this.view.lens;
    root.dataset.hidden = card?.hidden.join(" ") ?? "";
    if (this.ownsPage) document.body.classList.toggle("pl-bare", panels === "stage" && !card);
    this.presentButton.setAttribute("aria-pressed", String(present));
    panel.swap.setAttribute("aria-pressed", String(panels === "lens"));
    const cardTurned = newFrame && card?.title && card.title !== before?.card?.title;
    if (cardTurned) {
      this.toolbar?.choose("positive");
      panel.forget();
    }
    const resized = present !== before?.present || card?.title !== before?.card?.title;
    return resized && readTheme(root);
  }

  /** Gives every part the run. */
  load() {
    const { model } = this;
    const { lens, panels, card } = this.view;
    this.root.classList.toggle("pl-wide", Boolean(model.lenses[lens]?.wide));
    this.timeline.load(model, panels === "welcome");
    this.toolbar?.name(model.notation.labels);
    this.verdict.load(model, panels === "welcome");
    this.lensLoaded.places = -1;
    if (!this.lensMayLag()) {
      this.verdict.keepRoom();
      this.loadLens();
    }
    const hidden = card?.hidden ?? [];
    this.stage.hidden = hidden;
    this.stage.legend.nameClasses(model.points.legend, hidden, Boolean(this.toolbar));
    this.stage.load(model, this.panel.lens, String(this.state.frame));
  }

  /** Gives the lens the run, as far as the class may see it. */
  loadLens() {
    const { furthest, furthestStep, end } = this.playhead;
    this.lensLoaded = { places: Math.min(furthest, end), at: performance.now() };
    this.panel.load(this.view.lens, this.model.upTo(furthestStep));
  }

  lensIsBehind() {
    return this.lensLoaded.places !== Math.min(this.playhead.furthest, this.playhead.end);
  }

  /** Steps and drags can come faster than a lens can be loaded, so it may skip some. */
  lensMayLag() {
    if (performance.now() - this.lensLoaded.at >= LENS_LAG_MS) return false;
    const dragging = this.state.waiting.at(-1)?.kind === "move";
    if (dragging) return !this.stage.layered; // what it draws on the stage must match the points
    return this.timeline.playing && this.lensLoaded.places >= 0;
  }

  /** Shows the points with the waiting edits made. @param {boolean} justLoaded */
  showDots(justLoaded) {
    const { stage, dots } = this;
    const stageHasThem = justLoaded && dots.X === this.model.points.X;
    if (!stageHasThem && stage.view instanceof FeatureView) stage.view.preview(dots);
    this.panel.lens?.showPoints(dots);
  }

  /** @param {number} glideMs */
  showStep(glideMs) {
    const { step, visit } = this.playhead;
    if (this.lensIsBehind() && !this.lensMayLag()) this.loadLens();
    this.stage.show(step, glideMs, visit);
    if (this.state.outdated) {
      this.verdict.showWaiting();
      this.stage.legend.showWrong("?");
    } else this.verdict.show(step, this.playhead.hidesLater);
    if (!this.lensIsBehind()) this.panel.lens?.show(step, visit);
    clearTimeout(this.settleTimer);
    this.settleTimer = setTimeout(() => this.settle(), SETTLE_MS);
  }

  settle() {
    if (this.lensIsBehind()) this.timeline.show();
    write(this.spoken, this.state.outdated ? "" : describeStep(this.model, this.playhead));
    this.onSettled();
  }

  /** Draws again after the page's colours have changed. */
  restyle() {
    if (!readTheme(this.root)) return;
    this.load();
    this.showDots(true);
    this.timeline.show();
  }

  /** Takes the place of a player in another language, and keeps its zoom. @param {Player} old */
  takeOver(old) {
    this.stage.framed = old.stage.framed;
    this.stage.graph.wanted = old.stage.graph.wanted;
    this.stage.graph.equal = old.stage.graph.equal;
    old.destroy();
  }

  destroy() {
    this.timeline.pause();
    this.listeners.abort();
    clearTimeout(this.settleTimer);
    cancelAnimationFrame(this.stage.gliding);
    this.panel.forget();
    for (const graph of this.root.querySelectorAll(".js-plotly-plot")) Plotly.purge(graph);
    this.root.remove();
  }
}
