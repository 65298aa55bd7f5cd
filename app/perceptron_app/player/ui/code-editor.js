// A text box for Python: Tab indents, Enter keeps the indentation, and Ctrl+Enter runs.

import { t } from "../text.js";
import { el } from "./dom.js";

const INDENT = "    ";

export class CodeEditor {
  /** After Escape, Tab leaves the box, so that a keyboard user is never trapped in it. */
  tabLeaves = false;

  /** @param {() => void} onInput @param {() => void} run */
  constructor(onInput, run) {
    this.run = run;
    this.root = el("textarea", {
      class: "pl-editor",
      "aria-label": t("Your code"),
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
    });
    this.root.addEventListener("input", onInput);
    this.root.addEventListener("keydown", (event) => this.press(event));
  }

  /** Puts the caret at the end of a line, counted from 1. @param {number} line */
  goTo(line) {
    const { root } = this;
    const lines = root.value.split("\n");
    const caret = lines.slice(0, line).join("\n").length;
    root.setSelectionRange(caret, caret);
    root.focus();
    root.scrollTop = (root.scrollHeight * line) / lines.length - root.clientHeight / 2;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const { tabLeaves } = this;
    if (key !== "Shift") this.tabLeaves = key === "Escape";
    if (event.isComposing) return;
    const { value, selectionStart, selectionEnd } = this.root;
    const before = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
    const hasSelection = selectionStart !== selectionEnd;

    if (key === "Enter" && (ctrlKey || metaKey)) this.run();
    else if (key === "Enter") this.newLine(before);
    else if (key === "Tab" && !tabLeaves) this.indent(before, shiftKey, hasSelection);
    else if (key === "Backspace" && !hasSelection && /^( {4})+$/.test(before)) {
      this.root.setSelectionRange(selectionStart - INDENT.length, selectionStart);
      document.execCommand("delete");
    } else return;
    event.preventDefault();
  }

  /** Unlike setting the value, this can be undone with Ctrl+Z. @param {string} text */
  type(text) {
    document.execCommand("insertText", false, text);
  }

  /** @param {string} before the line, as far as the caret */
  newLine(before) {
    const indent = before.slice(0, before.search(/\S|$/));
    this.type(`\n${indent}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
  }

  /** Moves every selected line in or out.
   * @param {string} before @param {boolean} outwards @param {boolean} hasSelection */
  indent(before, outwards, hasSelection) {
    if (!outwards && !hasSelection) return this.type(INDENT);
    const { root } = this;
    const start = root.selectionStart - before.length;
    const lastCharacter = hasSelection ? root.selectionEnd - 1 : root.selectionEnd;
    const end = `${root.value}\n`.indexOf("\n", lastCharacter);
    const lines = root.value.slice(start, end);
    const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved === lines) return;
    root.setSelectionRange(start, end);
    this.type(moved);
    if (hasSelection) root.setSelectionRange(start, start + moved.length);
  }
}
