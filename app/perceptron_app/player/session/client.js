// Joins the parts of a live page, in any host: messages go into the state, the player and the
// sidebar draw it, and the address follows.

import { Player } from "../player.js";
import { useLanguage } from "../text.js";
import { addStyles, el } from "../ui/dom.js";
import { openImporter } from "../ui/importer.js";
import { Sidebar } from "../ui/sidebar.js";
import { Address } from "./address.js";
import { unpack } from "./bytes.js";
import { rememberCode, restoreCode } from "./own-code.js";
import { PageState } from "./state.js";

/** @implements {Server} */
export class Client {
  holder = el("div", "pl-holder");
  /** @type {Player | null} */
  player = null;
  language = "";
  /** Messages are taken one at a time, though one may have to wait for the browser's storage. */
  queue = Promise.resolve();

  /** @param {Host} host */
  constructor(host) {
    addStyles(host.styleRoot);
    this.host = host;
    this.state = new PageState(host.post, () => this.draw());
    this.address = host.ownsPage ? new Address(this.state) : null;
    this.page = host.ownsPage ? location.origin + location.pathname : "";
    this.sidebar = host.hasSidebar ? null : new Sidebar(this, this.holder, host.ownsPage);
    this.runsCode = host.runsCode;
    this.stop = host.stop;
    this.retry = host.retry;
  }

  /** @param {Edit} edit */
  send(edit) {
    if (!this.host.answerAtOnce?.(edit)) this.state.send(edit);
  }

  /** @param {Edit} edit */
  ask(edit) {
    return this.state.ask(edit);
  }

  /** @param {Uint8Array} bytes a message from Python */
  receive(bytes) {
    this.queue = this.queue.then(() => this.take(unpack(bytes))).catch(reportError);
    return this.queue;
  }

  /** @param {Message} message */
  async take(message) {
    const { state, address } = this;
    if (message.session !== state.outbox.session) {
      if (this.runsCode) restoreCode(state.outbox);
      state.begin(message, address && (await address.restoration(message)));
    }
    const answered = state.receive(message);
    if (this.runsCode) rememberCode(answered, message);
    if (state.message === message) address?.follow(answered);
  }

  draw() {
    const { state } = this;
    if (!state.shown) return;
    const news = state.takeNews();
    const player = this.playerIn(state.shown.view.language);
    this.sidebar?.show(state);
    player.draw(news);
    if (news.importRequest) openImporter(player.root, this, news.importRequest.test);
  }

  /** A player's words are fixed when it is built, so another language takes a new one.
   * @param {string} language */
  playerIn(language) {
    const old = this.player;
    if (old && language === this.language) return old;
    const { ownsPage } = this.host;
    this.language = language;
    useLanguage(language);
    (ownsPage ? document.documentElement : this.holder).lang = language;
    const player = new Player(this.state, this, ownsPage ? document : this.holder);
    player.onSettled = () => this.address?.write();
    if (old) player.takeOver(old);
    this.holder.append(player.root);
    this.player = player;
    this.host.translate?.();
    return player;
  }
}
