// The card beside the stage: a lesson's, the welcome, or only controls that have no sidebar.

import { Controls } from "./controls.js";
import { el, write } from "./dom.js";

export class Card {
  title = el("strong");
  text = el("div", "pl-card-text");
  html = "";

  /** @param {Server | null} server */
  constructor(server) {
    /** @type {import("./controls.js").Use} */
    const use = (name, value) => server?.send({ kind: "control", name, value });
    this.buttons = new Controls(use, "pl-toggles pl-turns");
    this.controls = new Controls(use, "pl-card-controls");
    const parts = [this.title, this.buttons.root, this.text, this.controls.root];
    this.root = el("section", { class: "pl-card", "data-testid": "card" }, ...parts);
  }

  /** @param {DrawnCard | null} card @param {Payload["facts"]} facts */
  show(card, facts) {
    this.root.hidden = !card;
    if (!card) return;
    write(this.title, card.title);
    this.buttons.show(card.buttons);
    this.controls.show(card.controls);
    // The lab or its teacher wrote this, and typesetting.py has left no markup of theirs in it.
    const html = card.html.replace(/<<([\w-]+)>>/g, (_, name) => facts[name] ?? "–");
    if (html !== this.html) this.text.innerHTML = this.html = html;
  }
}
