// Novikoff's chain: a floor that grows like k, and a ceiling that grows like √k.

import { StepChart } from "../plot/step-chart.js";
import { labelled, marker, stroke } from "../plot/styles.js";
import { landmarks } from "../stage/layers.js";
import { rounded, t } from "../text.js";
import { theme } from "../theme.js";
import { checkbox, el, write } from "../ui/dom.js";
import { Picture } from "../ui/picture.js";
import { Values } from "../ui/readout.js";

/** @extends {Picture<"chain">} */
export class Chain extends Picture {
  values = new Values();
  chart = new StepChart(t("Chain"), this.host.jump);
  angle = el("span");
  toBound = checkbox(t("As far as the bound"), () => {
    this.host.choose("to_bound", this.toBound.input.checked);
  });

  /** @param {PictureHost} host */
  constructor(host) {
    super(host);
    this.values.root.classList.add("pl-chain");
    const footer = el("div", "pl-ends pl-small", this.angle, this.toBound.root);
    host.root.append(this.values.root, this.chart.root, footer);
  }

  /** The four links, from the lowest. */
  get links() {
    const { floor, projection, norm, ceiling } = this.data;
    return [
      // The floor is wide because it often lies right under ŵₖ·ŵₒₚₜ.
      { ...floor, colour: theme.good, dash: "dash", width: 4 },
      { ...projection, colour: theme.good },
      { ...norm, colour: theme.text },
      { ...ceiling, colour: theme.muted, dash: "dash" },
    ];
  }

  load() {
    this.values.load(this.links.map((link) => ({ ...link, name: link.formula })));
    this.toBound.input.checked = this.host.choices().to_bound;
  }

  extend() {
    const { updates, span, verdict } = this.model;
    if (!this.toBound.input.checked) {
      this.chart.load({ rows: [{ series: this.links }], updates, span });
      return;
    }
    const { k, floor, ceiling, meeting } = this.data.envelopes;
    const lettering = { position: "top left", maths: true };
    const spot = labelled(marker("circle", theme.text, 9), [verdict.boundText], lettering);
    const more = [
      { x: k, y: floor, ...stroke(theme.good, 2.5, "dash") },
      { x: k, y: ceiling, ...stroke(theme.muted, 2.5, "dash") },
      { x: [meeting[0]], y: [meeting[1]], ...spot },
    ];
    const row = { series: this.links.slice(1, 3), more, high: floor.at(-1) };
    this.chart.load({ rows: [row], updates, span: k[k.length - 1] });
  }

  /** @param {number} step */
  show(step) {
    const dust = 1e-12 * this.data.ceiling.values[step];
    const values = this.links.map((link) => link.values[step]);
    this.values.show(values.map((value) => rounded(Math.abs(value) < dust ? 0 : value)));
    const degrees = this.data.angle[step];
    const angle = Number.isFinite(degrees) ? `${degrees.toFixed(1)}°` : "–";
    write(this.angle, t("Angle to ŵₒₚₜ: {angle}.", { angle }));
    this.chart.show(step);
  }

  /** @param {number} _ @param {Geometry} geometry */
  layers(_, geometry) {
    return landmarks(this.model, this.data, geometry);
  }
}
