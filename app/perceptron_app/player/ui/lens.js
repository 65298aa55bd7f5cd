// One lens: the switch between its pictures, and the open picture with its note.

import { t } from "../text.js";
import { button, el, write } from "./dom.js";
import { Picture } from "./picture.js";

/** @typedef {import("../model.js").Model} Model @typedef {Picture<Loose>} AnyPicture */

export class Lens {
  switcher = el("div", { class: "pl-pictures", role: "group", "aria-label": t("Picture") });
  reveal = button("", () => this.showAnswer());
  note = el("p", "pl-note");
  body = el("div", "pl-lens");
  root = el("div", "pl-lens", this.switcher, this.note, this.reveal, this.body);
  /** Pictures stay made, so that each keeps its zoom and its sliders. @type {Map<string, AnyPicture>} */
  made = new Map();
  /** The key of the picture on show. */
  shown = "";
  /** A tab's link keys. They change here at once, and Python is told afterwards. @type {Pictured | null} */
  choices = null;
  unanswered = 0;

  /** @param {string} name @param {LensHost} host @param {Model} model */
  constructor(name, host, model) {
    this.reveal.classList.add("pl-reveal");
    this.name = name;
    this.host = host;
    this.model = model;
    /** Stands in for a picture that is refused. @type {AnyPicture} */
    this.blank = new Picture(this.pictureHost());
    this.picture = this.blank;
    const { pictures } = model.lenses[name];
    for (const [key, { title }] of Object.entries(pictures)) {
      const choice = button(title, () => this.choose("picture", key));
      choice.dataset.picture = key;
      this.switcher.append(choice);
    }
  }

  /** @returns {PictureHost} */
  pictureHost() {
    return {
      ...this.host,
      root: el("div", "pl-lens pl-picture"),
      choices: () => /** @type {Pictured} */ (this.choices),
      choose: (key, value) => this.choose(key, value),
    };
  }

  /** @param {Model} model */
  load(model) {
    this.model = model;
    const pythonIsBehind = !this.host.server || this.unanswered > 0;
    if (!this.choices || !pythonIsBehind) this.choices = model.lenses[this.name].choices;
    this.open();
  }

  /** @template {keyof Pictured} Key @param {Key} key @param {Pictured[Key]} value */
  async choose(key, value) {
    if (!this.choices || this.choices[key] === value) return;
    this.choices = { ...this.choices, [key]: value };
    this.open();
    this.host.redraw();
    const values = value ? [typeof value === "string" ? value : Number(value)] : [];
    this.unanswered++;
    await this.host.server?.ask({ kind: "act", lens: this.name, action: key, values });
    this.unanswered--;
  }

  showAnswer() {
    this.choose("hide", false);
  }

  open() {
    const { model, choices } = this;
    const { pictures } = model.lenses[this.name];
    const keys = Object.keys(pictures);
    const chosen = choices?.picture ?? keys[0];
    // Until Python has built the chosen picture, the one on show stays.
    const ready = [chosen, this.shown].find((key) => key && pictures[key].state !== "closed");
    this.shown = ready ?? model.lenses[this.name].choices?.picture ?? keys[0];
    const { state, script, note, tellsEnding, answer, data } = pictures[this.shown];
    const built = state === "built";

    for (const [i, choice] of [...this.switcher.children].entries())
      choice.setAttribute("aria-pressed", String(keys[i] === chosen));
    const allRefused = keys.every((key) => pictures[key].state === "refused");
    this.switcher.hidden = keys.length < 2 || allRefused;
    this.reveal.hidden = !(built && answer && choices?.hide);
    write(this.reveal, answer);
    const spoils = built && tellsEnding && (model.hidesLater || !this.reveal.hidden);
    write(this.note, spoils ? "" : note);
    // An experiment's note is its result. Any other only says what to look at.
    this.note.classList.toggle("pl-explains", built && this.name !== "experiment");

    this.picture = built ? this.make(script) : this.blank;
    const { root } = this.picture.host;
    if (this.body.firstChild !== root) this.body.replaceChildren(root);
    this.picture.use(model, data);
  }

  /** @param {string} script */
  make(script) {
    const exported = Object.values(perceptronLab[script]);
    const Kind = exported.find((each) => each.prototype instanceof Picture);
    /** @type {AnyPicture} */
    const picture = this.made.get(script) ?? new Kind(this.pictureHost());
    this.made.set(script, picture);
    return picture;
  }

  /** @param {number} step @param {Visit | null} visit */
  show(step, visit) {
    this.picture.show(step, visit);
  }

  /** @param {Dots} dots */
  showPoints(dots) {
    this.picture.showPoints(dots);
  }

  /** Set if the picture takes over clicks on the stage. */
  get tap() {
    return this.picture.tap;
  }
}
