// The sidebar, for hosts that have none of their own.

import { t } from "../text.js";
import { Controls } from "./controls.js";
import { button, el } from "./dom.js";

/** Until Python has answered, a control shows what the visitor chose.
 * @param {Control[]} controls @param {Edit[]} waiting @returns {Control[]} */
function withChoices(controls, waiting) {
  const choices = waiting.filter((edit) => edit.kind === "control");
  return controls.map((control) => ({
    ...control,
    value: choices.findLast(({ name }) => name === control.name)?.value ?? control.value,
    parts: withChoices(control.parts, choices),
  }));
}

export class Sidebar {
  head = el("header");
  /** A host may add buttons here. */
  foot = el("div");
  opener = el("div", "pl-opener");
  /** What was last drawn, as text that is quick to compare. */
  drawn = "";
  language = "";

  /** @param {Server} server @param {HTMLElement} holder
   * @param {boolean} startsOpen if the window is wide enough */
  constructor(server, holder, startsOpen) {
    this.holder = holder;
    this.controls = new Controls((name, value) => server.send({ kind: "control", name, value }));
    const shade = el("div", "pl-shade");
    shade.addEventListener("click", () => this.open(false));
    const side = el("aside", { class: "pl-side", "data-testid": "sidebar" });
    side.append(this.head, this.controls.root, this.foot);
    holder.append(side, shade, this.opener);
    this.open(startsOpen && matchMedia("(min-width: 900px)").matches);
  }

  /** @param {boolean} open */
  open(open) {
    this.holder.dataset.sidebar = open ? "open" : "closed";
  }

  /** @param {import("../session/state.js").PageState} state */
  show({ message, waiting }) {
    if (!message) return;
    const { language, present, panels, card } = message;
    const roomy = !present && ["all", "lens"].includes(panels);
    this.holder.classList.toggle("pl-sideless", !roomy || !!card?.hidden.includes("sidebar"));
    const controls = withChoices(message.controls, waiting);
    const described = JSON.stringify(controls);
    if (described !== this.drawn) this.controls.show(controls);
    this.drawn = described;
    if (language !== this.language) this.translate();
    this.language = language;
  }

  translate() {
    const closer = button(t("Close the sidebar"), () => this.open(false), "back");
    this.head.replaceChildren(el("h1", {}, t("Perceptron Lab")), closer);
    this.opener.replaceChildren(button(t("Open the sidebar"), () => this.open(true), "menu"));
  }
}
