// The entry inside Streamlit: messages in, edits out, and an address that is always current.

import { keep, leave, recall, resume, sceneFile } from "./host/keep.js";
import { Outbox } from "./host/outbox.js";
import { fillWindow, releaseLessonButtons, watchPage } from "./host/page.js";
import { Model } from "./model.js";
import { Player } from "./player.js";
import { t, useLanguage } from "./text.js";
import { addStyles, el, write } from "./ui/dom.js";
import { unpack } from "./unpack.js";

/** @typedef {{ data: Uint8Array, parentElement: HTMLElement, setStateValue(name: string, value: unknown): void }} Component */

/** @implements {Server} */
class Host {
  holder = el("div", "pl-holder");
  /** @type {Player | null} */
  player = null;
  /** The last message shown. @type {Message | null} */
  message = null;
  /** The visitor's own scene, which a lesson may have moved off the stage. @type {import("./host/keep.js").Kept | undefined} */
  own;
  /** @type {string | null} */
  keptAs = null;
  /** Writes under way. The address must not name a scene before it is kept. */
  keeping = 0;
  /** A link that failed to open stays in the address bar until the scene changes. */
  heldRevision = -1;

  /** @param {Component} component */
  constructor(component) {
    this.component = component;
    addStyles();
    this.outbox = new Outbox((batch) => this.component.setStateValue("batch", batch));
    component.parentElement.append(this.holder);
    fillWindow(this.holder);
    releaseLessonButtons();
    const reconnect = (/** @type {boolean} */ online) => {
      this.outbox.connect(online);
      this.showStatus();
    };
    watchPage(reconnect, () => this.player?.restyle());
    addEventListener("pagehide", () => this.message && leave(this.player?.pending ?? []));
  }

  /** @param {Edit} edit */
  send(edit) {
    this.outbox.add(edit);
    this.showStatus();
    this.player?.notify("");
    if (this.player?.foresee(this.outbox.edits)) this.player.stage.draw();
  }

  /** @param {Edit} edit */
  ask(edit) {
    const reply = new Promise((answer) => this.outbox.add(edit, answer));
    this.showStatus();
    return reply;
  }

  showStatus() {
    if (!this.player) return;
    const { online, entries } = this.outbox;
    const busy = entries.length || this.keeping ? t("Working…") : "";
    write(
      this.player.status,
      online ? busy : t("Offline. Playback works, and edits will be sent when the server is back."),
    );
    this.player.status.classList.toggle("pl-offline", !online);
  }

  /** @param {Component} component */
  async receive(component) {
    this.component = component;
    if (this.holder.parentElement !== component.parentElement)
      component.parentElement.append(this.holder);
    const message = /** @type {Message} */ (unpack(component.data));
    if (message.session !== this.outbox.session)
      this.outbox.restart(message, await this.restoration(message));
    const restored = this.outbox.edits[0]?.kind === "restore";
    this.outbox.acknowledge(message);
    if (this.outbox.edits[0]?.kind !== "restore") this.show(message, restored);
  }

  /** The edits that bring a new session to where this page is. @param {Message} message */
  async restoration(message) {
    const { search, edits } = this.message ? { search: `?${this.query()}`, edits: [] } : resume();
    if (!this.message && !message.awaitsBrowser && search === location.search) return edits;
    const query = search.slice(1);
    const local = new URLSearchParams(query).get("local");
    if (local) this.own ??= await recall(local).catch(() => undefined);
    return [
      { kind: "restore", query, kept: local && this.own ? sceneFile(this.own) : null },
      ...edits,
    ];
  }

  /** @param {Message} message @param {boolean} restored */
  show(message, restored) {
    const before = this.message;
    const continues = before?.session === message.session;
    const same = continues && before.revision === message.revision;
    const model =
      same && this.player ? this.player.stage.model : new Model(unpack(message.payload));
    if (!this.player || message.language !== before?.language)
      this.player = this.build(model, message);
    const { player } = this;
    if (before && restored) {
      // A new session counts afresh, but the zoom and playback should carry on as they were.
      player.cue = player.pending.length ? -1 : message.cue.serial;
      player.stage.framed = `${message.frame} ${model.width}`;
    }
    this.message = message;
    player.update(model, message, this.outbox.edits);
    if (message.notice[0] !== (continues ? before.notice[0] : 0)) {
      player.notify(message.notice[1]);
      if (!before) this.heldRevision = message.revision;
    } else if (!same && message.acknowledged === before?.acknowledged) player.notify("");
    if (message.header) this.own = { header: message.header, points: model.points };
    this.keepOwn();
    this.showStatus();
    this.writeAddress();
  }

  /** @param {Model} model @param {Message} message */
  build(model, message) {
    const old = this.player;
    old?.destroy();
    useLanguage(message.language);
    document.documentElement.lang = message.language;
    const open = (/** @type {string} */ name) => this.send({ kind: "lens", name });
    const player = new Player(model, message.lensList, this, open);
    player.onSettled = () => this.writeAddress();
    this.holder.append(player.root);
    if (old) {
      player.cue = old.cue;
      player.timeline.step = old.timeline.step;
      player.stage.framed = old.stage.framed;
      player.stage.plane.wanted = old.stage.plane.wanted;
    }
    return player;
  }

  keepOwn() {
    const local = this.message?.local;
    if (!local || !this.own || local === this.keptAs) return;
    this.keeping++;
    keep(local, this.own, this.keptAs)
      .catch(() =>
        this.player?.notify(
          t("This browser could not keep the scene. Save the scene file before you reload."),
        ),
      )
      .finally(() => {
        this.keeping--;
        this.writeAddress();
        this.showStatus();
      });
    this.keptAs = local;
  }

  query() {
    const { step, updates } = this.player?.timeline ?? {};
    return (step === updates ? "" : `step=${step}&`) + this.message?.address;
  }

  writeAddress() {
    const search = `?${this.query()}`;
    if (this.keeping || this.message?.revision === this.heldRevision || search === location.search)
      return;
    try {
      history.replaceState(history.state, "", search);
    } catch {
      // Safari limits how often this may be called; the next settled step writes it again.
    }
  }
}

/** @type {Host | undefined} */
let host;
let queue = Promise.resolve();

/** Streamlit calls this with each new message. @param {Component} component */
export function connect(component) {
  host ??= new Host(component);
  queue = queue.then(() => host?.receive(component)).catch(reportError);
}
