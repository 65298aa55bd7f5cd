// What a click on the stage does, and the history buttons.

import { newGesture } from "../session/pending.js";
import { t } from "../text.js";
import { button, el, write } from "./dom.js";

export class Toolbar {
  tool = "positive";

  /** @param {Server} server */
  constructor(server) {
    const names = { positive: "+1", negative: "−1", flip: t("Flip"), erase: t("Erase") };
    this.tools = Object.entries(names).map(([tool, name]) => {
      const element = button("", () => this.choose(tool));
      element.append(el("span", {}, name));
      element.dataset.tool = tool;
      return element;
    });
    this.undo = button(t("Undo"), () => server.send({ kind: "undo" }), "undo");
    this.redo = button(t("Redo"), () => server.send({ kind: "redo" }), "redo");
    this.clear = button(
      t("Clear"),
      () => server.send({ kind: "clear", gesture: newGesture() }),
      "clear",
    );
    this.group = el(
      "div",
      { class: "pl-group", role: "group", "aria-label": t("Tool") },
      ...this.tools,
    );
    this.hint = el("span", "pl-hint");
    this.root = el("div", "pl-tools", this.group, this.undo, this.redo, this.clear, this.hint);
    this.choose(this.tool);
  }

  /** @param {string[]} labels the two classes, as the textbook writes them */
  name(labels) {
    for (const [i, text] of labels.entries()) write(this.tools[i].children[0], text);
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = tool;
    for (const element of this.tools)
      element.setAttribute("aria-pressed", String(element.dataset.tool === tool));
    this.explain();
  }

  /** @param {"draw" | "table" | "none"} [editing] how points can be changed on this stage */
  explain(editing) {
    /** @type {string | undefined} */
    this.editing = editing ?? this.editing;
    /** @type {Record<string, string>} */
    const hints = { flip: t("Click a point to flip it"), erase: t("Click a point to erase it") };
    const touch = matchMedia("(pointer: coarse)").matches;
    const drawing =
      hints[this.tool] ?? (touch ? t("Tap to add a point") : t("Click to add a point"));
    const other = this.editing === "table" ? t("Edit in the Points tab") : "";
    write(this.hint, this.editing === "draw" ? drawing : other);
    for (const element of this.tools) element.disabled = this.editing !== "draw";
  }
}
