// The card beside the stage: a lesson's, the welcome, or only controls that have no sidebar.

import { t } from "../text.js";
import { Controls } from "./controls.js";
import { el, write } from "./dom.js";
import { colourTerms, explainTermsIn } from "./glossary.js";

/** Text that Python has typeset, with blanks for numbers of the run. */
class Passage {
  root = el("div", "pl-card-text");
  html = "";

  /** @param {string} typeset @param {Payload["facts"]} facts */
  show(typeset, facts) {
    const html = typeset.replace(/<<([\w-]+)>>/g, (_, name) => facts[name] ?? "–");
    if (html === this.html) return;
    this.html = html;
    // The lab or its teacher wrote this, and typesetting.py has left no markup of theirs in it.
    this.root.innerHTML = html;
    colourTerms(this.root);
  }
}

export class Card {
  title = el("strong");
  place = el("span", "pl-card-place");
  text = new Passage();
  answerText = new Passage();
  answer = el("details", "pl-answer", el("summary", {}, t("Answer")), this.answerText.root);

  /** @param {Server | null} server @param {() => void} onAnswer called as the answer unfolds */
  constructor(server, onAnswer) {
    /** @type {import("./controls.js").Use} */
    const use = (name, value) => server?.send({ kind: "control", name, value });
    this.buttons = new Controls(use, "pl-toggles pl-turns");
    this.controls = new Controls(use, "pl-card-controls");
    this.root = el(
      "section",
      { class: "pl-card", "data-testid": "card" },
      this.title,
      this.place,
      this.buttons.root,
      this.text.root,
      this.controls.root,
      this.answer,
    );
    explainTermsIn(this.root);
    this.answer.addEventListener("toggle", () => this.answer.open && onAnswer());
  }

  get answerIsFolded() {
    return !this.answer.hidden && !this.answer.open;
  }

  /** @param {DrawnCard | null} card @param {Payload["facts"]} facts */
  show(card, facts) {
    this.root.hidden = !card;
    if (!card) return;
    if (card.title !== this.title.textContent) this.answer.open = false;
    write(this.title, card.title);
    write(this.place, card.place);
    // In a lesson, the menu of lessons already shows the title.
    this.title.classList.toggle("pl-unseen", Boolean(card.place));
    this.buttons.show(card.buttons);
    this.controls.show(card.controls);
    this.text.show(card.html, facts);
    this.answer.hidden = !card.answer;
    this.answerText.show(card.answer, facts);
  }
}
