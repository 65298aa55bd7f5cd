// The tabs, and the one open lens.

import { t } from "../text.js";
import { button, el, write } from "./dom.js";

export class Panel {
  note = el("p", "pl-note");
  body = el("div", "pl-lens");
  /** @type {AnyLens | null} */
  lens = null;
  /** Lenses stay built, so that each keeps its toggles and its plots are reused.
   * @type {Map<string, { root: HTMLElement, lens: AnyLens }>} */
  built = new Map();

  /**
   * @param {Tab[]} entries
   * @param {Omit<LensHost, "root">} host @param {(name: string) => void} open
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
    list.addEventListener("keydown", (event) => this.arrow(event));
    this.content = el(
      "div",
      { class: "pl-content", role: "tabpanel", tabindex: 0, "data-testid": "lens" },
      this.note,
      this.body,
    );
    this.swap = button(t("Large lens"), swap, "swap");
    this.root = el("section", "pl-panel", el("div", "pl-tab-row", list, this.swap), this.content);
  }

  /** Every lens starts afresh, with its toggles as they first were. */
  forget() {
    for (const { root } of this.built.values())
      for (const graph of root.querySelectorAll(".js-plotly-plot")) Plotly.purge(graph);
    this.built.clear();
  }

  /** @param {KeyboardEvent} event */
  arrow(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.stopPropagation();
    const shown = this.tabs.map(({ element }) => element).filter((element) => !element.hidden);
    shown.at((shown.indexOf(/** @type {Loose} */ (event.target)) + by) % shown.length)?.focus();
  }

  /** @param {string} open */
  highlight(open) {
    // An activity stands alone, so that no stray click on a tab ends it.
    const busy = this.tabs.some(({ name, activity }) => activity && name === open);
    for (const { name, title, activity, element } of this.tabs) {
      element.setAttribute("aria-selected", String(name === open));
      element.hidden = name !== open && (busy || activity);
      if (name === open) this.content.setAttribute("aria-label", title);
    }
  }

  /** @param {string} name @param {import("../model.js").Model} model */
  load(name, model) {
    const { note = "", available, data } = model.lenses[name] ?? {};
    this.highlight(name);
    this.content.dataset.lens = name;
    const isTab = this.tabs.some((tab) => tab.name === name && !tab.activity);
    // A note may tell the ending, or invite an edit that an exported page cannot make.
    const unfit = model.hidesLater || (name === "points" && !this.host.server);
    write(this.note, isTab && available && unfit ? "" : note);
    this.note.classList.toggle("pl-explains", isTab && Boolean(available));
    if (!available) {
      this.lens = null;
      this.body.replaceChildren();
      return;
    }
    let built = this.built.get(name);
    if (!built) {
      const root = el("div", `pl-lens pl-${name}`);
      built = { root, lens: perceptronLab[`lenses/${name}.js`].create({ ...this.host, root }) };
      this.built.set(name, built);
    }
    if (this.body.firstChild !== built.root) this.body.replaceChildren(built.root);
    this.lens = built.lens;
    this.lens.load(model, data);
  }
}
