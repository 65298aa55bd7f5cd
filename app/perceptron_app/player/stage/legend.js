// The key under the stage. It names only what is drawn.

import { t } from "../text.js";
import { el, write } from "../ui/dom.js";

/** @param {string} kind @param {string} [name] */
const key = (kind, name = "") => el("span", `pl-key-${kind}`, name);

export class Legend {
  classes = [key("positive"), key("negative")];
  line = key("line", t("now"));
  before = key("before", t("before"));
  book = key("book", t("plain perceptron"));
  band = key("band", t("margin"));
  chances = key("chances", t("probability, in tenths"));
  ring = key("ring", t("point used"));
  wrong = key("wrong");
  stretched = el("em", "pl-small", t("axes on different scales"));

  /** @param {HTMLElement[]} buttons */
  constructor(buttons) {
    const keys = [
      ...this.classes,
      this.line,
      this.before,
      this.book,
      this.band,
      this.chances,
      this.ring,
      this.wrong,
    ];
    this.root = el("div", "pl-legend", ...keys, this.stretched, el("div", "pl-zoom", ...buttons));
  }

  /** @param {import("../model.js").Model} model @param {StageParts} drawn */
  load({ run, width, linear, size, updates }, drawn) {
    const solid = width === 3 && linear;
    const amongPoints = drawn.line && (width < 3 || solid);
    const stepsOrMay = drawn.update && (updates > 0 || !size);
    this.line.hidden = !drawn.line;
    this.before.hidden = !(amongPoints && stepsOrMay);
    this.book.hidden = !(amongPoints && run.other);
    this.band.hidden = !(drawn.line && run.other?.margin);
    this.chances.hidden = !(drawn.line && run.other?.chances && !solid);
    this.ring.hidden = !(drawn.mistakes && stepsOrMay);
    this.wrong.hidden = !drawn.mistakes;
  }

  /** A toolbar shows the two labels already, so beside one only classes with names are listed.
   * @param {string[]} names such as "+1" or "+1: cats" @param {DrawnCard["hidden"]} hidden
   * @param {boolean} hasToolbar */
  nameClasses(names, hidden, hasToolbar) {
    const areNamed = names.some((name) => name.includes(": "));
    const toolsAreShown = hasToolbar && !hidden.includes("tools");
    for (const [i, name] of names.entries()) {
      const withoutLabel = name.split(": ").slice(1).join(": ");
      write(this.classes[i], hidden.includes("labels") ? withoutLabel : name);
      this.classes[i].hidden = toolsAreShown && !areNamed;
    }
  }

  /** @param {string} count */
  showWrong(count) {
    write(this.wrong, t("wrong: {count}", { count }));
  }
}
