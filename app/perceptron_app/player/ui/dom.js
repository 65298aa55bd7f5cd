// Building elements. Text always goes in as text, never as markup.

import { t } from "../text.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} [attributes] a string is the class
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Leaves the page alone if the text is already there. @param {Node} node @param {string} text */
export function write(node, text) {
  if (node.textContent === text) return;
  if (text && node.firstChild instanceof Text) node.firstChild.data = text;
  else node.textContent = text;
}

/** Gives a control that shows no words a tooltip and a name for screen readers.
 * @param {HTMLElement} control @param {string} name */
export function nameControl(control, name) {
  control.title = name;
  control.setAttribute("aria-label", name);
}

/** @param {HTMLElement} [parent] for a lab in a shadow root, which the head's styles do not reach */
export function addStyles(parent = document.head) {
  parent.append(el("style", {}, perceptronLab.resources.styles));
}

/** @type {Record<string, string>} */
const ICONS = {
  first: "M6 5v14M19 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M5 5l9 7-9 7z",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  in: "M5 12h14M12 5v14",
  out: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  present: "M3 5h18v11H3zM12 16v4M8 20h8",
  help: "M9 9a3 3 0 114.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1",
  menu: "M4 7h16M4 12h16M4 17h16",
  theme: "M20 14A8 8 0 0110 4a8 8 0 1010 10z",
  swap: "M4 8h16l-4-4M20 16H4l4 4",
  close: "M6 6l12 12M18 6L6 18",
};

/** These are meant to be pressed again and again. On any other button a double click acts once. */
const REPEATING = ["back", "forward", "undo", "redo", "in", "out"];

/** @param {string} label @param {() => unknown} action @param {string} [icon] shown instead */
export function button(label, action, icon) {
  const element = el("button", { type: "button", class: "pl-button" }, icon ? "" : label);
  if (icon) {
    element.classList.add("pl-icon");
    nameControl(element, label);
    element.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  }
  element.addEventListener("click", (event) => {
    if (event.detail) element.blur(); // after a click, Space should play, not press this again
    if (event.detail < 2 || REPEATING.includes(icon ?? "")) action();
  });
  return element;
}

/** @param {string} label @param {() => void} change */
export function checkbox(label, change) {
  const [input, text] = [el("input", { type: "checkbox" }), el("span", {}, label)];
  input.addEventListener("change", change);
  return { root: el("label", "pl-check", input, text), input, text };
}

/** @param {string} name */
export const numberInput = (name) =>
  el("input", { class: "pl-input", "aria-label": name, autocomplete: "off", maxlength: 100 });

/** A row of number fields with a submit button.
 * @param {string[]} names @param {string} action @param {(values: string[]) => void} submit */
export function numberForm(names, action, submit) {
  const inputs = names.map(numberInput);
  const fields = inputs.map((input, j) => el("label", {}, names[j], input));
  const submitter = el("button", "pl-button pl-primary", action);
  submitter.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  const root = el("form", "pl-form", ...fields, submitter);
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(inputs.map((input) => input.value));
  });
  return { root, inputs };
}

/** Opens a modal dialog that removes itself when closed.
 * @param {HTMLElement} parent @param {string} title @param {Node[]} content */
export function openDialog(parent, title, ...content) {
  const dialog = el("dialog", { class: "pl-dialog", "aria-label": title });
  const closer = button(t("Close"), () => dialog.close(), "close");
  dialog.append(el("header", {}, el("h2", {}, title), closer), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
