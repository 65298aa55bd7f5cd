// Numbered edits, kept until Python acknowledges them. One batch is on its way at a time.

/** @typedef {{ edit: Edit, answer?: (reply: Loose) => void }} Entry */

/** These may carry a whole file or scene. */
const BULKY = ["import", "export", "restore"];

/** @param {Edit | undefined} edit */
const gestureOf = (edit) => (edit && "gesture" in edit ? edit.gesture : null);

export class Outbox {
  /** Empty until Python has introduced itself. */
  session = "";
  online = true;
  /** The number of the last edit that Python has acknowledged. */
  acknowledged = 0;
  /** Of the payload that the page has, so that Python need not send it again. */
  revision = 0;
  /** @type {Entry[]} */
  entries = [];
  /** How many of the first entries are in the batch that is on its way. */
  inFlight = 0;
  attempt = 0;
  /** Whether the next batch should be applied without running the scene. */
  skipRun = false;

  /** @param {(batch: Batch) => void} post */
  constructor(post) {
    this.post = post;
  }

  get edits() {
    return this.entries.map(({ edit }) => edit);
  }

  /** @param {Edit} edit @param {Entry["answer"]} [answer] is given Python's reply */
  add(edit, answer) {
    const unsent = this.entries.slice(this.inFlight);
    const continuesDrag = gestureOf(edit) && gestureOf(edit) === gestureOf(unsent.at(-1)?.edit);
    if (continuesDrag) this.entries.pop(); // only the newest position matters
    this.entries.push({ edit, answer });
    this.flush();
  }

  /** Sends all that waits, unless a batch is on its way or Python is out of reach. */
  flush() {
    const canSend = this.online && this.session && !this.inFlight;
    if (!canSend || !this.entries.length) return;
    this.inFlight = this.entries.length;
    this.postBatch();
    this.skipRun = false;
  }

  postBatch() {
    this.post({
      session: this.session,
      first: this.acknowledged + 1,
      edits: this.edits.slice(0, this.inFlight),
      revision: this.revision,
      stopped: this.skipRun,
      attempt: ++this.attempt,
    });
  }

  /** @param {boolean} online */
  connect(online) {
    this.online = online;
    if (online && this.inFlight) this.postBatch();
    else this.flush();
  }

  /** Python is gone. Changes to the scene are kept for its successor. Questions and an activity's
   * work are dropped, and the scene will not be run, since any of those may be what killed it. */
  abandon() {
    for (const { answer } of this.entries) answer?.(undefined);
    this.entries = this.entries.filter(({ edit, answer }) => !answer && edit.kind !== "act");
    this.session = "";
    this.inFlight = 0;
    this.skipRun = true;
  }

  /** Sends all that waits to a new session.
   * @param {Message} greeting @param {Entry | null} restore what must be sent before the rest */
  restart(greeting, restore) {
    this.entries = this.entries.filter(({ edit }) => edit.kind !== "restore");
    if (restore) this.entries.unshift(restore);
    this.session = greeting.session;
    this.acknowledged = greeting.acknowledged;
    this.inFlight = 0;
    this.revision = 0;
    this.flush();
  }

  /** @param {Message} message @returns {Edit[]} the edits that it answers */
  acknowledge({ acknowledged, replies }) {
    const answered = this.entries.splice(0, acknowledged - this.acknowledged);
    for (const { answer } of answered) {
      this.acknowledged++;
      answer?.(replies[this.acknowledged]);
    }
    this.inFlight = Math.max(this.inFlight - answered.length, 0);
    this.flush();
    // Streamlit sends the last batch again with each use of a widget, so make that an empty one.
    const wasBulky = answered.some(({ edit }) => BULKY.includes(edit.kind));
    if (wasBulky && !this.entries.length) this.postBatch();
    return answered.map(({ edit }) => edit);
  }
}
