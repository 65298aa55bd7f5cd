// A neuron as SVG. It is laid out in pixels, so that its type never shrinks with the panel.

import { textWidth } from "../plot/painter.js";
import { t } from "../text.js";
import { classColour, theme } from "../theme.js";
import { el, write } from "./dom.js";

/**
 * @typedef {{ input: string, weight: string, next: string } | null} Wire null stands for those left out
 * @typedef {{ wires: Wire[], sum: string, rule: string, output: number, label: string, name: string }} Neuron
 */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} [text] */
const shape = (tag, attributes, text = "") => ({ tag, attributes, text });

/** @param {string} tag */
const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** Touches only what differs, so that a step lays out little.
 * @param {Element} svg @param {ReturnType<typeof shape>[]} shapes */
function patch(svg, shapes) {
  const tags = [...svg.children].map((child) => child.tagName);
  if (String(tags) !== String(shapes.map(({ tag }) => tag)))
    svg.replaceChildren(...shapes.map(({ tag }) => svgElement(tag)));
  for (const [i, { attributes, text }] of shapes.entries()) {
    const element = svg.children[i];
    for (const [name, value] of Object.entries(attributes))
      if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
    write(element, text);
  }
}

export class NeuronDiagram {
  svg = svgElement("svg");
  root = el(
    "div",
    { class: "pl-plot pl-neuron", role: "img", "aria-label": t("Neuron"), "data-testid": "neuron" },
    this.svg,
  );
  size = { width: 0, height: 0 };
  /** The widest texts so far, in ems. Room is kept for them, so that the diagram holds still. */
  widest = { input: 0, weight: 0 };
  /** @type {Neuron | null} */
  neuron = null;

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      if (this.neuron) this.show(this.neuron);
    }).observe(this.root);
  }

  forgetWidths() {
    this.widest = { input: 0, weight: 0 };
  }

  /** @param {Neuron} neuron */
  show(neuron) {
    this.neuron = neuron;
    for (const part of /** @type {const} */ (["input", "weight"])) {
      const widths = neuron.wires.map((wire) => textWidth(wire?.[part] ?? "", 16, true));
      this.widest[part] = Math.max(this.widest[part], Math.max(...widths) / 16);
    }
    this.root.style.minHeight = `${Math.max(2.7 * neuron.wires.length, 8)}em`;
    if (this.size.width) patch(this.svg, this.shapes(neuron));
  }

  /** From left to right: the inputs, the weights on their wires, the sum, the sign and the output.
   * @param {Neuron} neuron */
  shapes({ wires, sum, rule, output, label, name }) {
    const { width, height } = this.size;
    const em = Math.max(15 * theme.zoom, Math.min(width / 27, height / (3 * wires.length), 26));
    const inputsEnd = Math.max((this.widest.input + 0.9) * em, 0.17 * width);
    const weightsEnd = inputsEnd + Math.max((this.widest.weight + 0.8) * em, 0.2 * width);
    const r = Math.min(1.5 * em, (width - weightsEnd) / 8.2);
    const gap = (width - 2 - weightsEnd - 6 * r) / 4;
    const sumX = weightsEnd + 2 * gap + r;
    const signX = sumX + gap + 2 * r;
    const outputX = width - 2 - r;
    const middle = height / 2;
    const spacing = Math.min(height / wires.length, 5.5 * em);
    /** @param {number} x @param {number} y @param {string} text @param {string} look */
    const say = (x, y, text, look, size = em) =>
      shape("text", { x, y, "font-size": size, class: look }, text);

    const inputs = wires.flatMap((wire, i) => {
      const y = middle + (i - (wires.length - 1) / 2) * spacing;
      if (!wire) return [say(inputsEnd / 2, y, "⋮", "pl-in")];
      const bend = (weightsEnd + sumX - r) / 2;
      const weightX = (inputsEnd + weightsEnd) / 2;
      const curve = `C${bend} ${y} ${bend} ${middle} ${sumX - r} ${middle}`;
      return [
        shape("path", { d: `M${inputsEnd} ${y}H${weightsEnd}${curve}` }),
        shape("rect", { x: 1, y: y - em, width: inputsEnd - 1, height: 2 * em, rx: em }),
        say(inputsEnd / 2, y, wire.input, "pl-in"),
        say(weightX, y - 0.7 * em, wire.weight, "pl-weight"),
        say(weightX, y + 0.8 * em, wire.next, "pl-next"),
      ];
    });
    const sumWidth = textWidth(sum, em, true);
    const arm = 0.55 * r;
    const signStep = `M${signX - arm} ${middle + arm}h${arm}v${-2 * arm}h${arm}`;
    const colour = classColour(output);
    const style = `stroke: ${colour}; stroke-width: 3; fill: ${colour}33`;
    return [
      ...inputs,
      shape("path", { d: `M${sumX} ${middle}H${outputX - r}` }),
      shape("circle", { cx: sumX, cy: middle, r }),
      say(sumX, middle, "Σ", "pl-sigma", Math.max(1.1 * r, em)),
      say(Math.min(sumX + r / 2, width - sumWidth / 2), middle + r + em, sum, "pl-sum"),
      shape("rect", { x: signX - r, y: middle - r, width: 2 * r, height: 2 * r, rx: 0.3 * r }),
      shape("path", { class: "pl-sign", d: signStep }),
      say(signX, middle - r - 0.8 * em, rule, "pl-part"),
      shape("circle", { cx: outputX, cy: middle, r, style }),
      say(outputX, middle, label, "pl-out"),
      say(outputX, middle - r - 0.8 * em, name, "pl-part"),
    ];
  }
}
