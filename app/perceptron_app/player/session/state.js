// All that the page knows: what Python last said, the edits that wait for it, and whether it is
// within reach. Nothing here touches the DOM. The player and the sidebar draw this state.

import { Model } from "../model.js";
import { t } from "../text.js";
import { unpack } from "./bytes.js";
import { Outbox } from "./outbox.js";
import { changesRun, editsPoints, unanswered, withEdits } from "./pending.js";
import { Playhead } from "./playhead.js";

/** An answer is late after this long. Those to a drag come sooner, so nothing flickers. */
const LATE_MS = 400;
const STOPPABLE_MS = 1_500;

/** Python numbers these within a session, and the page acts on each number once. */
const nothingSeen = () => ({ frame: -1, cue: -1, notice: 0, importRequest: 0 });

export class PageState {
  playhead = new Playhead();
  /** The message on show. An exported page has none. @type {Message | null} */
  message = null;
  /** The run, the view and the points to draw; the last two with the waiting edits made.
   * @type {{ model: Model, view: ViewState, dots: Dots } | null} */
  shown = null;
  /** Goes up each time the stage should fit the data afresh. */
  frame = 0;

  /** How far Python has got: the share of it that has loaded, and the updates of a long run. */
  progress = { loaded: 0, updates: 0 };
  /** Why Python cannot go on, if it cannot. */
  failure = "";
  /** Whether Python is at work on a control of the host's own, which sends us no edit. */
  hostBusy = false;
  /** How many reads and writes of the browser's storage are under way. */
  storing = 0;
  /** Whether Python has kept the page waiting long enough to say so, and to offer Stop. */
  wait = { late: false, stoppable: false };

  /** @type {News} */
  #news = {};
  #seen = nothingSeen();
  /** The last run received, which later messages may leave out. @type {Model | null} */
  #received = null;
  /** The view as Python gave it. @type {ViewState | null} */
  #view = null;
  /** @type {number[]} */
  #timers = [];
  #onChange;

  /** @param {(batch: Batch) => void} post @param {() => void} onChange */
  constructor(post, onChange) {
    this.outbox = new Outbox(post);
    this.#onChange = onChange;
  }

  /** The edits that Python has yet to answer. */
  get waiting() {
    return this.outbox.edits;
  }

  /** @returns {"failed" | "offline" | "loading" | "waiting" | "ready"} */
  get phase() {
    if (this.failure) return "failed";
    if (!this.outbox.online) return "offline";
    if (this.message && !this.outbox.session) return "loading";
    return this.waiting.length || this.hostBusy || this.storing ? "waiting" : "ready";
  }

  get reachable() {
    return this.phase === "waiting" || this.phase === "ready";
  }

  /** Whether the page must say that the run on show is from before the latest change. */
  get outdated() {
    const changing = this.waiting.length ? this.waiting.some(changesRun) : this.hostBusy;
    return changing && (this.wait.late || !this.reachable);
  }

  get canUndo() {
    return Boolean(unanswered(this.waiting).undo || this.#view?.canUndo);
  }

  get canRedo() {
    const { undo, redo } = unanswered(this.waiting);
    return Boolean(redo || (this.#view?.canRedo && !undo));
  }

  /** What has happened since the last call that the page should act on once. */
  takeNews() {
    const news = this.#news;
    this.#news = {};
    return news;
  }

  /** @param {string} notice an empty one takes the last away */
  notify(notice) {
    this.#news.notice = notice;
    this.#changed();
  }

  /** @param {Partial<Pick<PageState, "progress" | "failure" | "hostBusy" | "storing">>} facts */
  report(facts) {
    Object.assign(this, facts);
    this.#changed();
  }

  /** @param {boolean} online */
  connect(online) {
    this.outbox.connect(online);
    this.#changed();
  }

  /** Python has died. Its successor will be given the scene and the waiting edits. */
  abandon() {
    this.outbox.abandon();
    this.#changed();
  }

  /** @param {Edit} edit */
  send(edit) {
    // Undo and Redo name the waiting gesture that they take back, so the page can show that now.
    if (edit.kind === "undo" || edit.kind === "redo") edit.of = unanswered(this.waiting)[edit.kind];
    const refusal = this.#refusalOf(edit);
    if (!refusal) {
      this.outbox.add(edit);
      this.#applyWaiting(this.shown?.model);
    }
    this.notify(refusal);
  }

  /** @param {Edit} edit @returns {Promise<Loose>} Python's reply, or undefined if it failed */
  ask(edit) {
    const reply = new Promise((answer) => this.outbox.add(edit, answer));
    this.#changed();
    return reply;
  }

  /** Why an edit cannot wait for Python: it would not do what the page shows. @param {Edit} edit */
  #refusalOf(edit) {
    const travels = edit.kind === "undo" || edit.kind === "redo";
    if (travels && !edit.of && this.phase === "offline")
      return t("Offline, only the edits that are waiting can be undone or redone.");
    const back = this.waiting.findLast(({ kind }) => kind === "go back");
    const leaving = back && "ids" in back && String(back.ids) !== String(this.shown?.model.ids);
    if (leaving && editsPoints(edit) && !this.reachable)
      return t("You have left this scene. The other one can be edited once it has opened.");
    return "";
  }

  /** Starts afresh with a new session of Python's.
   * @param {Message} greeting @param {Edit | null} restore brings it to where the page is */
  begin(greeting, restore) {
    this.#seen = nothingSeen();
    /** Restoring must move neither the axes nor the step, if the page has any to keep.
     * @param {Restored | undefined} restored */
    const carryOn = (restored) => {
      if (!restored || !this.shown) return;
      if (this.shown.dots.y.length) this.#seen.frame = restored.frame;
      if (this.shown.model.ran) this.#seen.cue = restored.cue;
    };
    this.outbox.restart(greeting, restore && { edit: restore, answer: carryOn });
  }

  /** @param {Message} message @returns {Edit[]} the edits that it answers */
  receive(message) {
    const { outbox } = this;
    if (message.payload && message.ids && message.revision !== outbox.revision) {
      this.#received = new Model(unpack(message.payload), message.ids);
      outbox.revision = message.revision;
    }
    const answered = outbox.acknowledge(message);
    if (answered.length) this.#restartClock();
    const restoring = this.waiting[0]?.kind === "restore";
    if (this.#received && !restoring) {
      // One of the host's own controls has changed the scene, so any notice is out of date.
      if (!answered.length && this.#received !== this.shown?.model) this.#news.notice = "";
      this.#accept(message, this.#received);
    } else this.#changed();
    return answered;
  }

  /** Shows a message that was made beforehand, while Python loads.
   * @param {Message} message @param {Model} model */
  preview(message, model) {
    this.#seen = nothingSeen();
    this.#accept(message, model);
  }

  /** @param {Message} message @param {Model} model */
  #accept(message, model) {
    const [noticeNumber, notice] = message.notice;
    const [importNumber, test] = message.importRequest;
    if (this.#isNew("notice", noticeNumber)) this.#news.notice = notice;
    if (this.#isNew("importRequest", importNumber)) this.#news.importRequest = { test };
    this.message = message;
    this.show(message, model);
  }

  /** An exported page, which has no Python, needs only this.
   * @param {ViewState} view @param {Model} model */
  show(view, model) {
    const { cue } = view;
    this.#view = view;
    this.#applyWaiting(model);
    if (this.#isNew("frame", view.frame)) this.frame++;
    const wouldGiveAway = cue.edited && this.playhead.hidesLater;
    if (this.#isNew("cue", cue.serial) && !wouldGiveAway) {
      this.playhead.follow(cue, view);
      this.#news.cue = cue;
    }
    this.#changed();
  }

  /** @param {keyof ReturnType<typeof nothingSeen>} name @param {number} number */
  #isNew(name, number) {
    const before = this.#seen[name];
    this.#seen[name] = number;
    return number !== before;
  }

  /** Works out what to draw. What has not changed stays the same object.
   * @param {Model | undefined} model */
  #applyWaiting(model) {
    if (!model || !this.#view) return;
    const changes = this.waiting.filter(({ kind }) => kind === "view");
    const view = changes.length ? Object.assign({}, this.#view, ...changes) : this.#view;
    const dots = withEdits(model, unanswered(this.waiting).live);
    const before = this.shown;
    if (model !== before?.model || view !== before.view) this.playhead.load(model, view);
    this.shown = { model, view, dots: dots.X === before?.dots.X ? before.dots : dots };
  }

  /** An answer has come. If it was late, the page stays so until it has caught up. */
  #restartClock() {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers = [];
    this.wait.stoppable = false;
    this.progress.updates = 0;
  }

  #changed() {
    /** @param {keyof PageState["wait"]} stage @param {number} milliseconds */
    const after = (stage, milliseconds) =>
      setTimeout(() => {
        this.wait[stage] = true;
        this.#onChange();
      }, milliseconds);
    const working = this.reachable && (this.waiting.length || this.hostBusy);
    if (!working) {
      this.#restartClock();
      this.wait.late = this.waiting.length > 0; // these have waited while Python was away
    } else if (!this.#timers.length) {
      this.#timers = [after("late", LATE_MS), after("stoppable", STOPPABLE_MS)];
    }
    this.#onChange();
  }
}
