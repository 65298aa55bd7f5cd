// The player's end of the conversation with Python, in any host: messages in, edits out.

import { Model } from "../model.js";
import { Player } from "../player.js";
import { t, useLanguage } from "../text.js";
import { addStyles, el } from "../ui/dom.js";
import { openImporter } from "../ui/importer.js";
import { Sidebar } from "../ui/sidebar.js";
import { Address } from "./address.js";
import { unpack } from "./bytes.js";
import { Outbox } from "./outbox.js";
import { editsPoints, unanswered } from "./pending.js";

/** @implements {Server} */
export class Client {
  holder = el("div", "pl-holder");
  /** @type {Player | null} */
  player = null;
  /** The last message shown. @type {Message | null} */
  message = null;
  /** The last payload received, which later messages may leave out. @type {Model | null} */
  model = null;
  queue = Promise.resolve();

  /** @param {(batch: Batch) => void} post
   * @param {{ ownsPage: boolean, sidebar: boolean }} host whether the address and keys are ours, and whether we draw the sidebar */
  constructor(post, { ownsPage, sidebar }) {
    addStyles();
    this.outbox = new Outbox(post);
    this.address = ownsPage ? new Address(this) : null;
    this.page = ownsPage ? location.origin + location.pathname : "";
    this.sidebar = sidebar ? new Sidebar(this, this.holder, ownsPage) : null;
  }

  /** @param {Edit} edit */
  send(edit) {
    if (edit.kind === "undo" || edit.kind === "redo") {
      edit.of = unanswered(this.outbox.edits)[edit.kind];
      if (!edit.of && !this.outbox.online) {
        this.player?.notify(t("Offline, only the edits that are waiting can be undone or redone."));
        return;
      }
    }
    this.outbox.add(edit);
    this.showStatus();
    this.player?.notify("");
    if (edit.kind === "view" && this.message)
      this.player?.update(this.player.model, this.message, this.outbox.edits);
    else if (this.player?.showPending(this.outbox.edits)) this.player.stage.draw();
  }

  /** @param {Edit} edit @returns {Promise<Loose>} */
  ask(edit) {
    const reply = new Promise((answer) => this.outbox.add(edit, answer));
    this.showStatus();
    return reply;
  }

  /** @param {boolean} online */
  connect(online) {
    this.outbox.connect(online);
    this.showStatus();
  }

  /** @returns {Status} */
  status() {
    const { online, entries } = this.outbox;
    if (online) return { text: entries.length || this.address?.storing ? t("Working…") : "" };
    const text = t("Offline. Playback works, and edits will be sent when the server is back.");
    return { text, urgent: true };
  }

  showStatus() {
    this.player?.showStatus(this.status());
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    this.queue = this.queue.then(() => this.take(unpack(bytes))).catch(reportError);
  }

  /** @param {Message} message */
  async take(message) {
    const { outbox } = this;
    if (message.session !== outbox.session)
      outbox.restart(message, (await this.address?.restoration(message)) ?? []);
    if (message.payload && message.ids && message.revision !== outbox.revision) {
      this.model = new Model(unpack(message.payload), message.ids);
      outbox.revision = message.revision;
    }
    const answered = outbox.edits.slice(0, message.acknowledged - outbox.acknowledged);
    outbox.acknowledge(message);
    if (this.model && outbox.edits[0]?.kind !== "restore") this.show(message, this.model, answered);
  }

  /** @param {Message} message @param {Model} model @param {Edit[]} [answered] */
  show(message, model, answered = []) {
    const [before, { edits }] = [this.message, this.outbox];
    const earlier = before?.session === message.session ? before : null;
    const shown = this.player?.stage.model;
    if (!this.player || message.language !== before?.language)
      this.player = this.build(model, message);
    const { player } = this;
    if (answered[0]?.kind === "restore") {
      // A new session counts afresh, but the zoom and playback should carry on as they were.
      const sameData = shown?.size && answered.slice(1).every(editsPoints);
      player.stage.framed = sameData ? `${message.frame} ${model.width}` : "";
      player.cue = shown?.ran && answered.length === 1 ? message.cue.serial : -1;
    }
    this.message = message;
    this.sidebar?.show(message, edits);
    player.update(model, message, edits);
    if (message.notice[0] !== (earlier?.notice[0] ?? 0)) {
      player.notify(message.notice[1]);
      if (!before?.session && this.address) this.address.heldRevision = message.revision;
    } else if (model !== shown && message.acknowledged === earlier?.acknowledged) player.notify("");
    if (message.importRequest[0] > (earlier?.importRequest[0] ?? 0))
      openImporter(player.root, this, message.importRequest[1]);
    this.address?.follow(message, model, answered, shown?.ids ?? []);
    this.showStatus();
  }

  /** @param {Model} model @param {Message} message */
  build(model, message) {
    const old = this.player;
    old?.destroy();
    useLanguage(message.language);
    (this.address ? document.documentElement : this.holder).lang = message.language;
    const open = (/** @type {string} */ name) => this.send({ kind: "lens", name });
    const player = new Player(
      model,
      message.tabs,
      this,
      open,
      this.address ? document : this.holder,
    );
    player.onSettled = () => this.address?.write();
    this.holder.append(player.root);
    if (old) {
      player.cue = old.cue;
      player.timeline.step = old.timeline.step;
      player.timeline.reach = old.timeline.reached;
      player.card.opening = old.card.opening;
      player.stage.framed = old.stage.framed;
      player.stage.graph.wanted = old.stage.graph.wanted;
      player.stage.graph.equal = old.stage.graph.equal;
    }
    return player;
  }
}
