// A field for the point that a picture is about. Left empty, the picture follows the run.

import { t } from "../text.js";
import { el } from "./dom.js";

export class PointChooser {
  input = el("input", { type: "number", class: "pl-input", min: 1, autocomplete: "off" });
  root = el("label", "pl-point", t("Try point"), this.input);
  size = 0;

  /** @param {PictureHost} host */
  constructor(host) {
    this.host = host;
    const { input } = this;
    input.addEventListener("change", () => {
      const number = Math.max(1, Math.min(Math.round(input.valueAsNumber), this.size)) || null;
      input.value = String(number ?? "");
      host.choose("point", number);
    });
    input.addEventListener("keyup", ({ key }) => key === "Enter" && input.blur());
  }

  /** Counted from 0, or null to follow the run. */
  get index() {
    const { point } = this.host.choices();
    return point && point <= this.size ? point - 1 : null;
  }

  /** @param {number} size how many points there are */
  load(size) {
    const { input } = this;
    this.size = size;
    input.max = String(size);
    if (input !== document.activeElement)
      input.value = this.index === null ? "" : `${this.index + 1}`;
  }
}
