// Numbered edits, kept until Python acknowledges them. One batch is in flight at a time.

export class Outbox {
  session = "";
  acknowledged = 0;
  /** @type {{ edit: Edit, answer?: (reply: Loose) => void }[]} */
  entries = [];
  inFlight = 0;
  attempt = 0;
  online = true;

  /** @param {(batch: object) => void} post */
  constructor(post) {
    this.post = post;
  }

  get edits() {
    return this.entries.map(({ edit }) => edit);
  }

  /** @param {Edit} edit @param {(reply: Loose) => void} [answer] */
  add(edit, answer) {
    const waiting = this.entries.length > this.inFlight ? this.entries.at(-1)?.edit : null;
    // Only the newest position of a drag matters.
    if (edit.gesture && edit.gesture === waiting?.gesture) this.entries.pop();
    this.entries.push({ edit, answer });
    this.flush();
  }

  flush() {
    if (this.inFlight || !this.online || !this.entries.length) return;
    this.inFlight = this.entries.length;
    this.resend();
  }

  resend() {
    if (!this.inFlight) return;
    const edits = this.edits.slice(0, this.inFlight);
    this.post({
      session: this.session,
      first: this.acknowledged + 1,
      edits,
      attempt: ++this.attempt,
    });
  }

  /** @param {boolean} online */
  connect(online) {
    this.online = online;
    if (online && this.inFlight) this.resend();
    else this.flush();
  }

  /** Goes on from a new session's last number, after an edit that restores the scene.
   * @param {Message} message @param {Edit[]} first */
  restart({ session, acknowledged }, first) {
    const kept = this.entries.filter(({ edit }) => edit.kind !== "restore");
    this.entries = [...first.map((edit) => ({ edit })), ...kept];
    Object.assign(this, { session, acknowledged, inFlight: 0 });
    this.flush();
  }

  /** @param {Message} message */
  acknowledge({ acknowledged, replies }) {
    for (; this.acknowledged < acknowledged; this.acknowledged++) {
      this.entries.shift()?.answer?.(replies[this.acknowledged + 1]);
      this.inFlight = Math.max(this.inFlight - 1, 0);
    }
    this.flush();
  }
}
