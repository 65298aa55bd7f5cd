// The tabs, and the one open lens.

import { t } from "../text.js";
import { button, el } from "./dom.js";
import { Lens } from "./lens.js";

export class Panel {
  content = el("div", {
    class: "pl-content",
    role: "tabpanel",
    tabindex: 0,
    "data-testid": "lens",
  });
  /** @type {Lens | null} */
  lens = null;
  /** Lenses stay made, so that each keeps its toggles and its plots. @type {Map<string, Lens>} */
  made = new Map();

  /**
   * @param {Tab[]} entries @param {LensHost} host @param {(name: string) => void} open
   * @param {() => void} swap trades places with the stage
   */
  constructor(entries, host, open, swap) {
    this.host = host;
    this.tabs = entries.map((entry) => {
      const element = button(entry.title, () => {
        this.highlight(entry.name);
        open(entry.name);
      });
      element.className = "pl-tab";
      element.setAttribute("role", "tab");
      return { ...entry, element };
    });
    const attributes = { class: "pl-tabs", role: "tablist", "aria-label": t("Lens") };
    const list = el("div", attributes, ...this.tabs.map(({ element }) => element));
    list.addEventListener("keydown", (event) => this.moveFocus(event));
    this.swap = button(t("Large lens"), swap, "swap");
    this.root = el("section", "pl-panel", el("div", "pl-tab-row", list, this.swap), this.content);
  }

  /** Every lens starts afresh, with its toggles as they first were. */
  forget() {
    for (const { root } of this.made.values())
      for (const graph of root.querySelectorAll(".js-plotly-plot")) Plotly.purge(graph);
    this.made.clear();
  }

  /** @param {KeyboardEvent} event */
  moveFocus(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.stopPropagation();
    const shown = this.tabs.map(({ element }) => element).filter((element) => !element.hidden);
    const focused = shown.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    shown.at((focused + by) % shown.length)?.focus();
  }

  /** @param {string} open */
  highlight(open) {
    // An activity stands alone, so that no stray click on a tab ends it.
    const inActivity = this.tabs.some(({ name, activity }) => activity && name === open);
    for (const { name, title, activity, element } of this.tabs) {
      element.setAttribute("aria-selected", String(name === open));
      element.hidden = name !== open && (inActivity || activity);
      if (name === open) this.content.setAttribute("aria-label", title);
    }
  }

  /** @param {string} name @param {import("../model.js").Model} model */
  load(name, model) {
    this.highlight(name);
    this.content.dataset.lens = name;
    if (!model.lenses[name]) {
      this.lens = null;
      this.content.replaceChildren();
      return;
    }
    this.lens = this.made.get(name) ?? new Lens(name, this.host, model);
    this.made.set(name, this.lens);
    if (this.content.firstChild !== this.lens.root) this.content.replaceChildren(this.lens.root);
    this.lens.load(model);
  }
}
