// What a click on the stage does, and the history buttons.

import { newGesture } from "../session/pending.js";
import { t } from "../text.js";
import { button, el, write } from "./dom.js";

/** @param {string} tool @param {Editing} editing */
function hintFor(tool, editing) {
  if (editing === "none") return "";
  if (editing === "table") return t("Edit in the Points tab");
  if (tool === "flip") return t("Click a point to flip it");
  if (tool === "erase") return t("Click a point to erase it");
  const touch = matchMedia("(pointer: coarse)").matches;
  return touch ? t("Tap to add a point") : t("Click to add a point");
}

export class Toolbar {
  tool = "positive";
  /** @type {Editing} */
  editing = "none";
  hint = el("span");

  /** @param {Server} server */
  constructor(server) {
    const names = { positive: "+1", negative: "−1", flip: t("Flip"), erase: t("Erase") };
    this.tools = Object.entries(names).map(([tool, name]) => {
      const element = button("", () => this.choose(tool));
      element.append(el("span", {}, name));
      element.dataset.tool = tool;
      return element;
    });
    const clear = () => server.send({ kind: "clear", gesture: newGesture() });
    this.undo = button(t("Undo"), () => server.send({ kind: "undo" }), "undo");
    this.redo = button(t("Redo"), () => server.send({ kind: "redo" }), "redo");
    this.clear = button(t("Clear"), clear, "clear");
    this.root = el(
      "div",
      "pl-tools",
      el("div", { class: "pl-group", role: "group", "aria-label": t("Tool") }, ...this.tools),
      el("div", "pl-history-buttons", this.undo, this.redo),
      this.clear,
      el("div", "pl-hint", this.hint),
    );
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
    write(this.hint, hintFor(tool, this.editing));
  }

  /** @param {import("../session/state.js").PageState} state @param {Editing} editing */
  show({ canUndo, canRedo, shown }, editing) {
    this.editing = editing;
    for (const element of this.tools) element.disabled = editing !== "stage";
    this.undo.disabled = !canUndo;
    this.redo.disabled = !canRedo;
    this.clear.disabled = editing === "none" || !shown?.dots.y.length;
    this.root.classList.toggle("pl-has-history", canUndo || canRedo);
    write(this.hint, hintFor(this.tool, editing));
  }
}
