// You choose: the student picks which wrong point is used next.

import { t } from "../text.js";
import { arithmetic } from "../ui/arithmetic.js";
import { button, el } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Working } from "../ui/readout.js";

const MOST_BUTTONS = 40;

/** @extends {Picture<"choose">} */
export class Choose extends Picture {
  working = new Working();
  choices = el("div", "pl-toggles");
  step = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    host.root.append(this.working.root, host.server ? this.choices : "");
  }

  /** @param {number} index */
  tap = (index) => {
    const { model, step, host } = this;
    if (model.wrong(step).includes(index)) {
      const point = model.ids[index];
      host.server?.send({ kind: "act", lens: "choose", action: "pick", point, step });
    } else if (index >= 0) host.notify(t("Point {point} is not a mistake.", { point: index + 1 }));
  };

  /** @param {number} step */
  show(step) {
    const { model, working, choices } = this;
    this.step = step;
    working.root.hidden = !model.linear;
    if (model.linear) working.show(arithmetic(model, step));
    const focused = choices.contains(document.activeElement);
    const wrong = model.wrong(step).slice(0, MOST_BUTTONS);
    const buttons = wrong.map((index) =>
      button(t("Use point {point}", { point: index + 1 }), () => this.tap(index)),
    );
    choices.replaceChildren(...buttons);
    if (focused) buttons[0]?.focus();
  }
}
