// The player: the stage, verdict, lens and timeline, all on one step.

import { FeatureView } from "./stage/features.js";
import { foresee, Gestures } from "./stage/gestures.js";
import { Stage } from "./stage/stage.js";
import { exact, t, vector } from "./text.js";
import { readTheme } from "./theme.js";
import { button, el, write } from "./ui/dom.js";
import { handleKey, showShortcuts } from "./ui/keys.js";
import { Panel } from "./ui/panel.js";
import { updateTitle } from "./ui/readout.js";
import { openShare } from "./ui/share.js";
import { Timeline } from "./ui/timeline.js";
import { Toolbar } from "./ui/toolbar.js";
import { Verdict } from "./ui/verdict.js";

/** @typedef {import("./model.js").Model} Model */

const POINT_EDITS = ["add", "move", "erase", "flip"];
const SETTLE_MS = 250;
const NOTICE_MS = 12_000;

export class Player {
  spoken = el("div", { class: "pl-unseen", "aria-live": "polite", "data-testid": "live" });
  notice = el("div", { class: "pl-notice", role: "alert", "data-testid": "notice" });
  status = el("div", { class: "pl-status", role: "status", "data-testid": "status" });
  listeners = new AbortController();
  timers = { settle: 0, notice: 0 };
  cue = -1;
  /** @type {Standing | null} */
  standing = null;
  /** @type {Edit[]} */
  pending = [];
  /** Called once the step has stopped changing. */
  onSettled = () => {};

  /**
   * @param {Model} model @param {LensEntry[]} lenses
   * @param {Server | null} server @param {(name: string) => void} openLens
   */
  constructor(model, lenses, server, openLens) {
    this.server = server;
    /** @type {Dots} */
    this.dots = model.points;
    this.stage = new Stage(model);
    this.timeline = new Timeline((step, glideMs) => this.show(step, glideMs));
    this.verdict = new Verdict(server);
    this.toolbar = server && new Toolbar(server);
    const host = {
      server,
      jump: (/** @type {number} */ step) => this.timeline.jump(step),
      redraw: () => this.timeline.show(this.timeline.step),
      notify: (/** @type {string} */ text) => this.notify(text),
    };
    this.panel = new Panel(lenses, host, openLens);
    this.presentButton = button(
      t("Presenter mode"),
      () => server?.send({ kind: "present" }),
      "present",
    );
    const shared = server
      ? [button(t("Share"), () => openShare(this, server)), this.presentButton]
      : [];
    this.classKeys = [el("span", "pl-key-positive"), el("span", "pl-key-negative")];
    this.stage.legend.prepend(...this.classKeys);
    /** @type {HTMLElement} */
    this.root = el(
      "div",
      "pl",
      el(
        "div",
        "pl-left",
        this.toolbar?.root ?? "",
        this.stage.root,
        this.stage.legend,
        this.status,
      ),
      el(
        "div",
        "pl-bottom",
        this.timeline.root,
        el(
          "div",
          "pl-extras",
          ...shared,
          button(t("Shortcuts"), () => showShortcuts(this.root), "help"),
        ),
      ),
      el("div", "pl-right", this.verdict.root, this.panel.root),
      this.notice,
      this.spoken,
    );
    this.notice.addEventListener("click", () => this.notify(""));
    new Gestures(this);
    document.addEventListener("keydown", (event) => handleKey(event, this), {
      signal: this.listeners.signal,
    });
  }

  /** @param {Model} model @param {Standing} standing @param {Edit[]} [pending] */
  update(model, standing, pending = []) {
    const { stage, timeline, toolbar, panel, root } = this;
    const { cue, lens } = standing;
    root.classList.toggle("pl-present", standing.present);
    this.presentButton.ariaPressed = String(standing.present);
    const restyled = standing.present !== this.standing?.present && readTheme(root);
    const stale =
      restyled ||
      model !== stage.model ||
      lens !== this.standing?.lens ||
      standing.frame !== this.standing.frame;
    this.standing = standing;
    if (stale) this.load(model);
    const previewed = this.foresee(pending, stale);
    if (toolbar) {
      toolbar.undo.disabled = !standing.canUndo;
      toolbar.redo.disabled = !standing.canRedo;
      toolbar.clear.disabled = !model.size || lens === "practice";
      toolbar.explain(panel.lens?.tap ? "none" : model.width < 3 ? "draw" : "table");
    }
    if (cue.serial !== this.cue) {
      this.cue = cue.serial;
      timeline.jump(cue.step ?? model.updates);
      if (cue.play) timeline.play();
    } else if (stale || previewed) timeline.show(timeline.step);
  }

  /** @param {Model} model */
  load(model) {
    const { lens, frame } = /** @type {Standing} */ (this.standing);
    this.root.classList.toggle("pl-wide", Boolean(model.lenses[lens].wide));
    for (const [i, key] of this.classKeys.entries()) {
      write(key, model.points.legend[i]);
      key.hidden =
        Boolean(this.toolbar) && model.points.legend.every((name) => !name.includes(" "));
    }
    this.timeline.load(model);
    this.verdict.load(model);
    this.panel.load(lens, model);
    this.stage.load(model, this.panel.lens, String(frame));
  }

  /** Draws again after the page's colours have changed. */
  restyle() {
    if (!this.standing || !readTheme(this.root)) return;
    this.load(this.stage.model);
    this.foresee(this.pending, true);
    this.timeline.show(this.timeline.step);
  }

  /** Puts unanswered edits on the stage. Returns whether it needs drawing again.
   * @param {Edit[]} pending @param {boolean} [reloaded] */
  foresee(pending, reloaded = false) {
    const { model, view } = this.stage;
    const edits = pending.filter(({ kind }) => POINT_EDITS.includes(kind));
    const changed = edits.length > 0 || (this.pending.length > 0 && !reloaded);
    this.pending = edits;
    this.dots = foresee(model, edits);
    if (changed && view instanceof FeatureView) view.preview(this.dots);
    return changed;
  }

  /** @param {number} step @param {number} glideMs */
  show(step, glideMs) {
    this.stage.show(step, glideMs);
    this.verdict.show(step);
    this.panel.lens?.show?.(step);
    clearTimeout(this.timers.settle);
    this.timers.settle = setTimeout(() => {
      write(this.spoken, this.describe(step));
      this.onSettled();
    }, SETTLE_MS);
  }

  /** @param {number} step */
  describe(step) {
    const { model } = this.stage;
    const w = model.linear ? `w = ${vector(model.weights(step).slice(0, -1))}, ` : "";
    const parts = [
      t("Step {step} of {updates}", { step, updates: model.updates }),
      step && updateTitle(model, step),
      `${w}b = ${exact(model.run.biases[step])}`,
      t("wrong: {count}", { count: model.wrong(step).length }),
      step === model.updates && model.verdict.title,
    ];
    return parts.filter(Boolean).join(". ");
  }

  /** @param {string} text */
  notify(text) {
    write(this.notice, text);
    clearTimeout(this.timers.notice);
    this.timers.notice = setTimeout(() => write(this.notice, ""), NOTICE_MS);
  }

  destroy() {
    this.timeline.pause();
    this.listeners.abort();
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
    cancelAnimationFrame(this.stage.gliding);
    for (const graph of this.root.querySelectorAll(".js-plotly-plot")) Plotly.purge(graph);
    this.root.remove();
  }
}
