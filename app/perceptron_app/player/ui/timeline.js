// The step slider, its buttons and playback. None of it calls the server.

import { count, t } from "../text.js";
import { button, el, write } from "./dom.js";

const RATES = [1, 2, 5, 20, 60];
const WHOLE_RUN_SECONDS = 4;
const GLIDE_MS = 350;
const GLIDE_BELOW_RATE = 3;

export class Timeline {
  step = 0;
  updates = 0;
  /** @type {[number, number] | null} */
  cycle = null;
  animation = 0;
  movedAt = -Infinity;
  speedChosen = false;

  /** @param {(step: number, glideMs: number) => void} onStep */
  constructor(onStep) {
    this.onStep = onStep;
    this.slider = el("input", { type: "range", min: 0, "aria-label": t("Step") });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.playButton = button(t("Play"), () => this.toggle());
    this.playButton.classList.add("pl-primary", "pl-play");
    this.position = el("span", "pl-position");
    this.speed = el(
      "select",
      { "aria-label": t("Speed"), class: "pl-input" },
      ...RATES.map((rate) => el("option", { value: rate }, t("{rate} a second", { rate }))),
      el("option", { value: 0 }, t("All in {seconds} s", { seconds: WHOLE_RUN_SECONDS })),
    );
    this.speed.addEventListener("change", () => {
      this.speedChosen = true;
    });
    this.root = el(
      "div",
      "pl-timeline",
      button(t("First"), () => this.jump(0), "first"),
      button(t("Back"), () => this.nudge(-1), "back"),
      this.playButton,
      button(t("Forward"), () => this.nudge(1), "forward"),
      button(t("Last"), () => this.jump(this.updates), "last"),
      el("div", "pl-slider", this.slider, this.position),
      this.speed,
    );
  }

  /** @param {import("../model.js").Model} model */
  load({ updates, run }) {
    this.updates = updates;
    this.cycle = run.cycle;
    this.slider.max = String(updates);
    this.playButton.disabled = !updates;
    this.position.style.minWidth = `${2 * count(updates).length + 2}ch`;
    if (!this.speedChosen) this.speed.value = String(RATES.find((r) => updates <= 20 * r) ?? 0);
    this.step = Math.min(this.step, updates);
  }

  /** @param {number} step @param {number} [glideMs] */
  show(step, glideMs = 0) {
    this.step = Math.max(0, Math.min(step, this.updates));
    this.slider.value = String(this.step);
    write(this.position, `${count(this.step)} / ${count(this.updates)}`);
    const still = glideMs && matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.onStep(this.step, still ? 0 : glideMs);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.show(step);
  }

  /** @param {number} by */
  nudge(by) {
    this.pause();
    const unhurried = performance.now() - this.movedAt > GLIDE_MS;
    this.movedAt = performance.now();
    this.advance(by, unhurried ? GLIDE_MS : 0);
  }

  toggle() {
    if (this.animation) this.pause();
    else this.play();
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    write(this.playButton, t("Play"));
  }

  play() {
    if (!this.updates || this.animation) return;
    const rewind = this.step === this.updates;
    if (rewind) this.show(0);
    let owed = rewind ? 0 : 1;
    let last = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      this.animation = requestAnimationFrame(tick);
      const rate = Number(this.speed.value) || this.updates / WHOLE_RUN_SECONDS;
      owed += (Math.min(Math.max(now - last, 0), 250) / 1000) * rate;
      last = now;
      const due = Math.round(owed - (rate < RATES[4] ? 0.5 : 0)); // no skipped frames at 60 a second
      if (due < 1) return;
      owed -= due;
      this.advance(due, rate < GLIDE_BELOW_RATE ? GLIDE_MS : 0);
    };
    this.animation = requestAnimationFrame(tick);
    write(this.playButton, t("Pause"));
  }

  /** @param {number} by @param {number} glideMs */
  advance(by, glideMs) {
    let step = this.step + by;
    if (this.cycle && step > this.updates) {
      const [start, period] = this.cycle;
      step = start + 1 + ((step - start - 1) % period);
    } else if (!this.cycle && step >= this.updates) this.pause();
    this.show(step, glideMs);
  }
}
