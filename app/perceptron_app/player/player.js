// The player: the stage, verdict, lens and timeline, all on one step.

import { unanswered, withEdits } from "./session/pending.js";
import { FeatureView } from "./stage/features.js";
import { Gestures } from "./stage/gestures.js";
import { Stage } from "./stage/stage.js";
import { t } from "./text.js";
import { readTheme } from "./theme.js";
import { biasAt, updateTitle, weightsAt } from "./ui/arithmetic.js";
import { Card } from "./ui/card.js";
import { button, el, write } from "./ui/dom.js";
import { listenForKeys, showShortcuts } from "./ui/keys.js";
import { Panel } from "./ui/panel.js";
import { openShare } from "./ui/share.js";
import { Timeline } from "./ui/timeline.js";
import { Toolbar } from "./ui/toolbar.js";
import { Verdict } from "./ui/verdict.js";
import { Visits } from "./visits.js";

/** @typedef {import("./model.js").Model} Model */

const SETTLE_MS = 250;
const NOTICE_MS = 12_000;
const WELCOME_SECONDS = 10;
const REVEAL_MS = 200;

export class Player {
  spoken = el("div", { class: "pl-unseen", "aria-live": "polite", "data-testid": "live" });
  notice = el("div", { class: "pl-notice", role: "alert", "data-testid": "notice" });
  statusText = el("span", { role: "status", "data-testid": "status" });
  status = el("div", { class: "pl-status", hidden: "" }, this.statusText);
  listeners = new AbortController();
  timers = { settle: 0, notice: 0 };
  cue = -1;
  /** @type {ViewState | null} */
  viewState = null;
  /** @type {Edit[]} */
  pending = [];
  previewed = false;
  /** How much of the run the lens was last given, and when. */
  revealed = { reach: -1, at: 0 };
  /** Called once the step has stopped changing. */
  onSettled = () => {};

  /**
   * @param {Model} model @param {Tab[]} lenses
   * @param {Server | null} server @param {(name: string) => void} openLens
   * @param {Document | HTMLElement} keyboard where key presses are ours
   */
  constructor(model, lenses, server, openLens, keyboard) {
    this.ownsPage = keyboard === document;
    this.card = new Card(server);
    this.server = server;
    this.model = model;
    /** @type {Dots} */
    this.dots = withEdits(model, []);
    this.stage = new Stage(model);
    this.timeline = new Timeline((step, glideMs, visit) => this.show(step, glideMs, visit));
    this.verdict = new Verdict(server);
    this.toolbar = server && new Toolbar(server);
    const host = {
      server,
      jump: (/** @type {number} */ step) => this.timeline.jump(step),
      seek: (/** @type {number} */ place) => this.timeline.seek(place),
      visits: () => this.timeline.visits?.upTo(this.timeline.reach) ?? null,
      showVisits: (/** @type {boolean} */ visits) => this.setView({ visits }),
      redraw: () => this.timeline.show(),
      notify: (/** @type {string} */ text) => this.notify(text),
    };
    this.panel = new Panel(lenses, host, openLens, () =>
      this.setView({ panels: this.viewState?.panels === "lens" ? "all" : "lens" }),
    );
    const present = () => this.setView({ present: !this.viewState?.present });
    this.presentButton = button(t("Presenter mode"), present, "present");
    const shared = server
      ? [button(t("Share"), () => openShare(this, server)), this.presentButton]
      : [];
    this.classKeys = [el("span", "pl-key-positive"), el("span", "pl-key-negative")];
    this.stage.legend.prepend(...this.classKeys);
    /** @type {HTMLElement} */
    this.root = el(
      "div",
      "pl",
      this.card.root,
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
      this.verdict.root,
      this.panel.root,
      this.notice,
      this.spoken,
    );
    this.notice.addEventListener("click", () => this.notify(""));
    new Gestures(this);
    listenForKeys(keyboard, this, this.listeners.signal);
  }

  /** @param {Omit<Extract<Edit, { kind: "view" }>, "kind">} change */
  setView(change) {
    if (this.server) this.server.send({ kind: "view", ...change });
    else if (this.viewState) this.update(this.model, Object.assign({ ...this.viewState }, change));
  }

  /** @param {Model} model @param {ViewState} answered @param {Edit[]} [pending] */
  update(model, answered, pending = []) {
    const { timeline, toolbar, panel, root, viewState: before } = this;
    /** @type {ViewState} */
    const viewState = Object.assign({}, answered, ...pending.filter(({ kind }) => kind === "view"));
    const { cue, card, present, panels } = viewState;
    const differs = (/** @type {keyof ViewState} */ key) => viewState[key] !== before?.[key];
    this.viewState = viewState;
    root.classList.toggle("pl-present", present);
    root.classList.toggle("pl-carded", Boolean(card));
    root.dataset.panels = panels;
    if (this.ownsPage) document.body.classList.toggle("pl-bare", panels === "stage" && !card);
    this.card.show(card, model.facts);
    this.presentButton.setAttribute("aria-pressed", String(present));
    panel.swap.setAttribute("aria-pressed", String(panels === "lens"));
    const turned = card?.title && card.title !== before?.card?.title && differs("frame");
    if (turned) {
      toolbar?.choose("positive");
      panel.forget();
    }
    const restyled = (differs("present") || !card !== !before?.card) && readTheme(root);
    const changes = /** @type {const} */ (["lens", "visits", "frame", "panels", "ahead"]);
    const stale = restyled || model !== this.model || changes.some(differs);
    const cued = cue.serial !== this.cue;
    const stays = cue.edited && timeline.hidesLater;
    if (viewState.ahead) timeline.reach = Infinity;
    else if (cued && !stays) timeline.reach = cue.step ?? Infinity;
    this.pending = pending;
    if (stale) this.load(model);
    if (cued && !stays) this.follow(cue);
    const previewed = this.showPending(pending, stale);
    if (previewed || (stale && (stays || !cued))) timeline.show();
    this.cue = cue.serial;
    toolbar?.explain(panel.lens?.tap ? "none" : model.width < 3 ? "draw" : "table");
  }

  /** @param {Cue} cue */
  follow({ step, play, edited }) {
    const { timeline, model } = this;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const skipped = calm && this.viewState?.panels === "welcome";
    const last = model.opening < model.updates ? model.opening : Infinity;
    timeline.jump(skipped ? last : (step ?? last));
    if (!edited || timeline.place < this.card.opening) this.card.opening = timeline.place;
    if (this.card.backwards) timeline.jump(last);
    this.card.backwards = false;
    if (play && !skipped) timeline.play();
  }

  /** @param {Model} model */
  load(model) {
    const { lens, visits, panels } = /** @type {ViewState} */ (this.viewState);
    this.model = model;
    this.root.classList.toggle("pl-wide", Boolean(model.lenses[lens]?.wide));
    for (const [i, key] of this.classKeys.entries()) {
      write(key, model.points.legend[i]);
      key.hidden =
        Boolean(this.toolbar) && model.points.legend.every((name) => !name.includes(" "));
    }
    const epochs = visits && lens === "steps" && model.run.epochs;
    const seconds = panels === "welcome" ? WELCOME_SECONDS : undefined;
    this.timeline.load(model, epochs ? new Visits(epochs, model.size) : null, seconds);
    this.toolbar?.name(model.notation.labels);
    this.verdict.load(model, panels === "welcome" || panels === "stage");
    this.revealed.reach = -1;
    if (!this.hurried) {
      this.verdict.keepRoom();
      this.reveal();
    }
    this.stage.load(model, this.panel.lens, String(this.viewState?.frame));
  }

  /** While steps or drags come faster than a lens can be drawn afresh, it may lag a little. */
  get hurried() {
    const dragged = this.pending.at(-1)?.kind === "move";
    const busy = dragged
      ? !this.stage.layered
      : this.timeline.animation && this.revealed.reach >= 0;
    return busy && performance.now() - this.revealed.at < REVEAL_MS;
  }

  /** Gives the lens the run as far as it has been reached. */
  reveal() {
    const { reach, end, reached } = this.timeline;
    this.revealed = { reach: Math.min(reach, end), at: performance.now() };
    this.panel.load(this.viewState?.lens ?? "", this.model.upTo(reached));
  }

  /** Draws again after the page's colours have changed. */
  restyle() {
    if (!this.viewState || !readTheme(this.root)) return;
    this.load(this.stage.model);
    this.showPending(this.pending, true);
    this.timeline.show();
  }

  /** Puts unanswered edits on the stage. Returns whether it needs drawing again.
   * @param {Edit[]} pending @param {boolean} [reloaded] */
  showPending(pending, reloaded = false) {
    const { stage, toolbar, panel, viewState } = this;
    const { live, undo, redo } = unanswered(pending);
    const changed = live.length > 0 || (this.previewed && !reloaded);
    this.pending = pending;
    this.previewed = live.length > 0;
    this.dots = withEdits(stage.model, live);
    if (changed && stage.view instanceof FeatureView) stage.view.preview(this.dots);
    panel.lens?.showPoints?.(this.dots);
    if (toolbar) {
      toolbar.undo.disabled = !(undo || viewState?.canUndo);
      toolbar.redo.disabled = !(redo || (viewState?.canRedo && !undo));
      toolbar.clear.disabled = !this.dots.y.length || Boolean(panel.lens?.tap);
    }
    return changed;
  }

  /** @param {Status} status */
  showStatus({ text, urgent = false, action }) {
    write(this.statusText, text);
    this.status.hidden = !text;
    this.status.classList.toggle("pl-urgent", urgent);
    const old = this.status.querySelector("button");
    if (old?.textContent === action?.[0]) return;
    old?.remove();
    if (action) this.status.append(button(...action));
  }

  /** @param {number} step @param {number} glideMs @param {Visit | null} visit */
  show(step, glideMs, visit) {
    const { timeline } = this;
    const behind = () => this.revealed.reach !== Math.min(timeline.reach, timeline.end);
    if (behind() && !this.hurried) this.reveal();
    this.stage.show(step, glideMs, visit);
    this.verdict.show(step, timeline.hidesLater);
    if (!behind()) this.panel.lens?.show?.(step, visit);
    clearTimeout(this.timers.settle);
    this.timers.settle = setTimeout(() => {
      if (behind()) timeline.show();
      write(this.spoken, this.describe(step));
      this.onSettled();
    }, SETTLE_MS);
  }

  /** @param {number} step */
  describe(step) {
    const { model, timeline } = this;
    const parts = [
      t("Step {step} of {updates}", { step, updates: timeline.hidesLater ? "?" : model.updates }),
      step && updateTitle(model, step),
      model.linear ? weightsAt(model, step) : `b = ${biasAt(model, step)}`,
      t("wrong: {count}", { count: model.wrongCount(step) }),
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
    this.panel.forget();
    for (const graph of this.root.querySelectorAll(".js-plotly-plot")) Plotly.purge(graph);
    this.root.remove();
  }
}
