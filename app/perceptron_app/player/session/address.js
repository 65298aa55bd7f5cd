// Keeps the address bar and the browser's history in step with the page.
//
// An address says only what Python has answered. So whenever the page leaves an entry of the
// history, by a reload or by Back, it leaves a note there with the edits that the address lacks.
// Coming back to that entry sends them again, to the scene that they were made on.

import { t } from "../text.js";
import { isQuestion, sinceGoingBack } from "./pending.js";
import { recall, sceneOf, sendable, store } from "./scenes.js";
import { framePath, inThisTab } from "./storage.js";

/** `ids` are those of the points at that address, by which the edits name them.
 * @typedef {{ query: string, ids: number[], edits: Edit[] }} Note */

/** Browsers ignore a page that changes its address more than about ten times a second. */
const DRAG_PAUSE_MS = 200;

const newEntry = () => Math.random().toString(36).slice(2);

function wasReloaded() {
  const [arrival] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (arrival)?.type === "reload";
}

/** @param {string} name @returns {Note | null} */
function takeNote(name) {
  const note = inThisTab.get(name);
  inThisTab.set(name, null);
  return note;
}

export class Address {
  /** The visitor's own scene, which a lesson may have moved off the stage.
   * @type {import("./scenes.js").Scene | undefined} */
  ownScene;
  /** @type {Parameters<typeof store>[2]} */
  lastStored = null;
  /** The edits that Python has answered since the address was written. @type {Edit[]} */
  unwritten = [];
  /** Which card or exercise the current entry of the history is for. Empty until it is written. */
  topic = "";
  /** Work with IndexedDB, which must finish in the order in which it was asked for. */
  queue = Promise.resolve();

  /** @param {import("./state.js").PageState} state */
  constructor(state) {
    this.state = state;
    const query = location.search.slice(1);
    /** In a frame, the query that the page round it asks for. @type {string | null} */
    this.origin = history.state?.origin ?? (framePath() ? query : null);
    /** Names the current entry of the history. @type {string} */
    this.entry = history.state?.entry ?? newEntry();
    // An entry may have lost its name: a reload overtook its last change, or a course page was
    // reloaded and made its frames anew. The page then carries on from where it last was.
    const carriesOn = this.origin !== null || wasReloaded();
    const note = takeNote(history.state?.entry ?? (carriesOn ? `last ${this.origin}` : this.entry));
    /** What the address says. @type {{ query: string, ids: Iterable<number> }} */
    this.written = note ?? { query, ids: [] };
    for (const edit of note?.edits ?? []) state.outbox.add(edit);
    this.setEntry("replaceState", location.href);
    addEventListener("popstate", () => {
      const [query, entry] = [location.search.slice(1), history.state?.entry];
      if (entry && entry !== this.entry) this.enqueue(() => this.goBack(query, entry));
    });
    addEventListener("pagehide", () => {
      const note = this.note();
      if (!note.edits.length) note.ids = [];
      inThisTab.set(this.entry, note);
      inThisTab.set(`last ${this.origin}`, note);
    });
    // The browser may keep a page alive while it is away, and then its note is not needed.
    addEventListener("pageshow", ({ persisted }) => persisted && takeNote(this.entry));
  }

  /** @returns {Note} */
  note() {
    const edits = sinceGoingBack([...this.unwritten, ...this.state.waiting]);
    return {
      query: this.written.query,
      ids: [...this.written.ids],
      edits: edits.filter((edit) => !isQuestion(edit)),
    };
  }

  /** The query that opens what is on show. */
  query() {
    const { message, shown, playhead } = this.state;
    if (!message || !shown || message.address === null) return this.written.query;
    const isUsual = message.ahead && playhead.place === playhead.usualPlace;
    const needsStep = shown.model.ran && message.panels !== "welcome" && !isUsual;
    const { step, visit } = playhead.position;
    const parts = [
      needsStep && `step=${step}`,
      needsStep && visit !== null && `visit=${visit}`,
      message.address,
    ];
    return parts.filter(Boolean).join("&");
  }

  /** The edit that brings a new session to where the page is, if it is not there already.
   * @param {Message} greeting @returns {Promise<Edit | null>} */
  async restoration(greeting) {
    const { shown, waiting } = this.state;
    const query = this.query();
    const openedIt = greeting.payload && query === location.search.slice(1);
    if (openedIt && !shown && !waiting.length && (this.origin ?? query) === query) return null;
    const local = new URLSearchParams(query).get("local");
    this.ownScene ??= await recall(local);
    return {
      kind: "restore",
      query,
      kept: local ? await sendable(this.ownScene) : undefined,
      ids: [...(shown?.model.size ? shown.model.ids : this.written.ids)],
      origin: this.origin,
    };
  }

  /** Follows the browser's Back or Forward. @param {string} query @param {string} entry */
  async goBack(query, entry) {
    const keys = new URLSearchParams(query);
    const isBorrowed = keys.has("lesson") || keys.has("exercise");
    const kept = await sendable(await recall(isBorrowed ? null : keys.get("local")));
    inThisTab.set(this.entry, this.note());
    const { ids = [], edits = [] } = takeNote(entry) ?? {};
    this.entry = entry;
    this.topic = "";
    this.written = { query, ids };
    this.state.send({ kind: "go back", query, kept, ids });
    for (const edit of edits) this.state.send(edit);
  }

  /** Call this after each message. @param {Edit[]} answered */
  follow(answered) {
    const { message, shown } = this.state;
    if (!message || !shown) return;
    this.unwritten.push(...answered);
    if (message.session && !message.borrowed) this.ownScene = sceneOf(shown.model);
    const [key, scene, last] = [message.local, this.ownScene, this.lastStored];
    if (key && scene && key !== last?.key) {
      this.lastStored = { key, scene };
      const failure = t(
        "This browser could not keep the scene. Save the scene file before you reload.",
      );
      this.enqueue(() => store(key, scene, last).catch(() => this.state.notify(failure)));
    }
    const isDragging = answered.at(-1)?.kind === "move";
    if (isDragging && !this.state.storing)
      this.enqueue(() => new Promise((resume) => setTimeout(resume, DRAG_PAUSE_MS)));
    this.write();
  }

  /** @param {() => Promise<void>} work */
  enqueue(work) {
    const { state } = this;
    state.report({ storing: state.storing + 1 });
    this.queue = this.queue
      .then(work)
      .catch(reportError)
      .then(() => {
        state.report({ storing: state.storing - 1 });
        this.write();
      });
  }

  write() {
    const { message, shown, storing, waiting } = this.state;
    // The address must not name a scene that is not yet stored, or one that is being left.
    const leaving = waiting.some(({ kind }) => kind === "go back");
    if (!message || !shown || message.address === null || storing || leaving) return;
    const query = this.query();
    const keys = new URLSearchParams(query);
    // Each card and exercise has an entry in the history, so that Back finds the work done there.
    const topic = JSON.stringify([
      keys.get("lesson"),
      keys.get("card") ?? "1",
      keys.get("exercise"),
      message.panels === "welcome",
    ]);
    const dropsAnswers =
      new URLSearchParams(this.written.query).has("answers") && !keys.has("answers");
    const movesOn = this.topic && (topic !== this.topic || dropsAnswers);
    this.topic = topic;
    this.written = { query, ids: shown.model.size ? shown.model.ids : this.written.ids };
    this.unwritten = [];
    if (query === location.search.slice(1)) return;
    if (movesOn) this.entry = newEntry();
    this.setEntry(movesOn ? "pushState" : "replaceState", query ? `?${query}` : location.pathname);
  }

  /** @param {"pushState" | "replaceState"} how @param {string} address */
  setEntry(how, address) {
    try {
      history[how]({ ...history.state, entry: this.entry, origin: this.origin }, "", address);
    } catch {
      // Safari limits how often this may be called. The next step or edit writes it again.
    }
  }
}
