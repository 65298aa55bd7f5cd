// The line that says what Python is doing, and the notice that says what went wrong.

import { count, t } from "../text.js";
import { button, el, write } from "./dom.js";

const NOTICE_MS = 12_000;

/** @param {import("../session/state.js").PageState} state */
function statusText({ phase, failure, progress }) {
  if (phase === "failed") return failure;
  if (phase === "offline")
    return t("Offline. Playback works, and edits will be sent when the server is back.");
  if (phase === "loading")
    return t("Starting Python: {percent}%", { percent: Math.floor(100 * progress.loaded) });
  if (phase === "ready") return "";
  if (progress.updates) return t("{count} updates so far", { count: count(progress.updates) });
  return t("Working…");
}

export class Status {
  text = el("span", { role: "status", "data-testid": "status" });
  notice = el("div", { class: "pl-notice", role: "alert", "data-testid": "notice" });
  noticeTimer = 0;

  /** @param {Server | null} server */
  constructor(server) {
    this.server = server;
    this.stop = button(t("Stop"), () => server?.stop?.());
    this.retry = button(t("Try again"), () => server?.retry?.());
    this.line = el("div", { class: "pl-status", hidden: "" }, this.text, this.stop, this.retry);
    this.notice.addEventListener("click", () => this.notify(""));
  }

  /** @param {import("../session/state.js").PageState} state */
  show(state) {
    const { phase } = state;
    write(this.text, statusText(state));
    this.line.hidden = phase === "ready";
    this.line.classList.toggle("pl-urgent", phase === "failed" || phase === "offline");
    this.stop.hidden = !(this.server?.stop && state.wait.stoppable);
    this.retry.hidden = phase !== "failed";
    this.line.classList.toggle("pl-routine", phase === "waiting" && this.stop.hidden);
  }

  /** @param {string} text */
  notify(text) {
    write(this.notice, text);
    clearTimeout(this.noticeTimer);
    if (text) this.noticeTimer = setTimeout(() => write(this.notice, ""), NOTICE_MS);
  }

  /** An open dialog covers the page and blocks it, so both messages move into the dialog.
   * @param {HTMLElement} root the player @param {HTMLElement} usual where the line is otherwise */
  stayInSight(root, usual) {
    const settle = () => {
      const dialog = root.querySelector(":scope > dialog");
      if (this.line.parentElement === (dialog ?? usual)) return;
      if (dialog) dialog.querySelector("header")?.after(this.notice, this.line);
      else {
        root.append(this.notice);
        usual.append(this.line);
      }
    };
    settle();
    new MutationObserver(settle).observe(root, { childList: true });
  }
}
