// Draws the controls that Python describes (controls.py), keeping each element while it can.

import { button, checkbox, el } from "./dom.js";

/** @typedef {{ root: HTMLElement, set?: (value: Loose) => void, inner?: HTMLElement }} Drawn */
/** @typedef {(name: string, value: Control["value"]) => void} Use */

let groups = 0;

/** @param {Control} control @param {HTMLElement} input */
function labelled({ label, look }, input) {
  input.setAttribute("aria-label", label);
  const words = el("span", look === "unlabelled" ? "pl-unseen" : "", label);
  return el("label", "pl-field", words, input);
}

/** @param {Control} control @param {(value: Control["value"]) => void} use @returns {Drawn} */
function choices(control, use) {
  const [many, name] = [control.kind === "ticks", `pl-group-${++groups}`];
  const boxes = control.options.map(([value, title]) => {
    const box = checkbox(title, () => {
      use(
        many ? boxes.filter(({ input }) => input.checked).map(({ input }) => input.value) : value,
      );
    });
    Object.assign(box.input, { type: many ? "checkbox" : "radio", name, value });
    return box;
  });
  const title = el("legend", control.look === "unlabelled" ? "pl-unseen" : "", control.label);
  return {
    root: el("fieldset", `pl-choices pl-${control.kind}`, title, ...boxes.map(({ root }) => root)),
    set(value) {
      for (const { input } of boxes) input.checked = [value].flat().includes(input.value);
    },
  };
}

/** @param {Control} control @param {(value: Control["value"]) => void} use @returns {Drawn} */
function typed(control, use) {
  const { kind, placeholder, look } = control;
  const [min, max, step] = control.bounds;
  const limits = {
    text: {},
    number: { type: kind, min, max },
    slider: { type: "range", min, max, step },
  };
  const input = el("input", {
    class: "pl-input",
    placeholder,
    ...limits[/** @type {"text"} */ (kind)],
  });
  const root = labelled(control, input);
  const showValue = () => root.firstElementChild?.setAttribute("data-value", input.value);
  input.disabled = look === "disabled";
  if (kind === "slider") input.addEventListener("input", showValue);
  input.addEventListener("change", () => {
    input.defaultValue = input.value;
    use(kind === "text" ? input.value : input.valueAsNumber);
  });
  return {
    root,
    set(value) {
      const typing = input === document.activeElement && input.value !== input.defaultValue;
      if (!typing) input.value = input.defaultValue = value ?? "";
      if (kind === "slider") showValue();
    },
  };
}

/** @param {Control} control @param {(value: Control["value"]) => void} use @returns {Drawn} */
function draw(control, use) {
  const { kind, label, look } = control;
  if (kind === "note") return { root: el("p", "pl-small", label) };
  if (kind === "radio" || kind === "ticks") return choices(control, use);
  if (kind === "row" || kind === "fold") {
    const inner = el("div", kind === "row" ? "pl-columns" : "pl-controls");
    return {
      inner,
      root: kind === "row" ? inner : el("details", {}, el("summary", {}, label), inner),
    };
  }
  if (kind === "button") {
    const root = button(label, () => use(null), control.icon);
    root.classList.toggle("pl-primary", look === "primary");
    return { root: Object.assign(root, { disabled: look === "disabled" }) };
  }
  if (kind === "switch") {
    const { root, input } = checkbox(label, () => use(input.checked));
    return { root, set: (checked) => Object.assign(input, { checked }) };
  }
  if (kind !== "menu") return typed(control, use);
  const options = control.options.map(([value, title]) => el("option", { value }, title));
  const select = el("select", "pl-input", ...options);
  select.addEventListener("change", () => use(select.value));
  return { root: labelled(control, select), set: (value) => Object.assign(select, { value }) };
}

export class Controls {
  /** @type {Map<string, Drawn>} */
  drawn = new Map();

  /** @param {Use} use @param {string} [layout] a class */
  constructor(use, layout = "pl-controls") {
    this.use = use;
    this.root = el("div", layout);
  }

  /** @param {Control[]} controls */
  show(controls) {
    const old = this.drawn;
    this.drawn = new Map();
    /** @param {HTMLElement} parent @param {Control[]} parts */
    const fill = (parent, parts) => {
      const roots = parts.map((control) => {
        const key = JSON.stringify({ ...control, value: null, parts: null });
        const drawn = old.get(key) ?? draw(control, (value) => this.use(control.name, value));
        this.drawn.set(key, drawn);
        drawn.set?.(control.value);
        if (drawn.inner) fill(drawn.inner, control.parts);
        return drawn.root;
      });
      // Whatever stays is not moved, so it keeps the focus.
      for (const child of [...parent.children])
        if (!roots.some((it) => it === child)) child.remove();
      for (const [i, root] of roots.entries())
        if (parent.children[i] !== root) parent.insertBefore(root, parent.children[i] ?? null);
    };
    fill(this.root, controls);
  }
}
