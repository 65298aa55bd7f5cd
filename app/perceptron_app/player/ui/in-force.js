// Every setting that is not the usual one, with a way to clear it.

import { t } from "../text.js";
import { button, el } from "./dom.js";

export class InForce {
  root = el("div", {
    class: "pl-in-force",
    role: "group",
    "aria-label": t("Settings in force"),
    "data-testid": "in-force",
  });
  shown = "";

  /** @param {Server | null} server */
  constructor(server) {
    this.server = server;
  }

  /** @param {Payload["inForce"]} settings in words, by name
   * @param {string[]} leftOut those that a lesson's card speaks of itself */
  show(settings, leftOut) {
    const listed = Object.entries(settings).filter(([name]) => !leftOut.includes(name));
    const shown = JSON.stringify(listed);
    if (shown === this.shown) return;
    this.shown = shown;
    this.root.hidden = !listed.length;
    this.root.replaceChildren(...listed.map(([name, words]) => this.chip(name, words)));
  }

  /** @param {string} name @param {string} words */
  chip(name, words) {
    const { server } = this;
    const clear = () => server?.send({ kind: "control", name: `clear ${name}`, value: null });
    const clearer = button(t("Clear “{setting}”", { setting: words }), clear, "close");
    return el("span", "pl-chip", words, server ? clearer : "");
  }
}
