// The step slider, its buttons and playback. None of it calls the server.

import { range } from "../lists.js";
import { roundAbove } from "../model.js";
import { count, t } from "../text.js";
import { button, el, write } from "./dom.js";

const RATES = [1, 2, 5, 20, 60];
const WHOLE_RUN_SECONDS = 4;
const UNHURRIED_SECONDS = 20;
const MOST_MARKS = 60;
const GLIDE_MS = 350;
const GLIDE_BELOW_RATE = 3;

export class Timeline {
  step = 0;
  updates = 0;
  /** Where the slider is: the step, or the visit if every visit is shown. */
  place = 0;
  end = 0;
  /** The furthest place that may be on show. */
  reach = Infinity;
  marked = "";
  /** @type {import("../visits.js").Visits | null} */
  visits = null;
  epochs = el("div", "pl-epoch-marks");
  /** @type {[number, number] | null} */
  cycle = null;
  animation = 0;
  movedAt = -Infinity;
  speedChosen = false;

  /** @param {(step: number, glideMs: number, visit: Visit | null) => void} onStep */
  constructor(onStep) {
    this.onStep = onStep;
    this.slider = el("input", { type: "range", min: 0, "aria-label": t("Step") });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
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
      button(t("Last"), () => this.seek(this.end), "last"),
      el("div", "pl-slider", el("div", "pl-track", this.epochs, this.slider), this.position),
      this.speed,
    );
  }

  /** @param {import("../model.js").Model} model @param {Timeline["visits"]} visits
   * @param {number} [seconds] the longest that playing it all should take */
  load({ updates, run }, visits, seconds = UNHURRIED_SECONDS) {
    const end = visits?.length ?? updates;
    this.step = Math.min(this.step, updates);
    if (!visits !== !this.visits)
      this.reach = visits ? (visits.made[this.reach] ?? end) : this.reached;
    if (!visits || !this.visits) this.place = visits?.made[this.step] ?? this.step;
    Object.assign(this, { updates, visits, end, cycle: visits ? null : run.cycle });
    this.playButton.disabled = !end;
    if (!this.speedChosen) this.speed.value = String(RATES.find((r) => end <= seconds * r) ?? 0);
  }

  /** The furthest step that may be on show. */
  get reached() {
    return this.visits?.step(this.reach) ?? this.reach;
  }

  get hidesLater() {
    return this.reach < this.end;
  }

  /** Fits the slider to the run, or to a round number that does not tell its length. */
  measure() {
    const end = this.hidesLater ? roundAbove(this.reach) : this.end;
    const size = this.visits?.size ?? Infinity;
    if (this.marked === `${end} ${size}`) return;
    this.marked = `${end} ${size}`;
    this.slider.max = String(end);
    this.position.style.minWidth = `${2 * count(end).length + 2}ch`;
    const marked = end / size <= MOST_MARKS ? Math.floor(end / size) : 0;
    const mark = (/** @type {number} */ epoch) =>
      el("i", { style: `left: ${(100 * epoch * size) / end}%` });
    this.epochs.replaceChildren(...range(marked, 1).map(mark));
  }

  /** @param {number} [place] @param {number} [glideMs] */
  show(place = this.place, glideMs = 0) {
    this.place = Math.max(0, Math.min(place, this.end));
    this.step = this.visits?.step(this.place) ?? this.place;
    this.reach = Math.max(this.reach, this.place);
    this.measure();
    this.slider.value = String(this.place);
    write(this.position, `${count(this.place)} / ${this.hidesLater ? "?" : count(this.end)}`);
    const still = glideMs && matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.onStep(this.step, still ? 0 : glideMs, this.visits?.at(this.place) ?? null);
  }

  /** @param {number} place */
  seek(place) {
    this.pause();
    this.show(place);
  }

  /** Goes to an update. @param {number} step */
  jump(step) {
    this.seek(this.visits ? (this.visits.made[Math.max(step, 0)] ?? this.end) : step);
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
    if (!this.end || this.animation) return;
    const rewind = this.place === this.end;
    if (rewind) this.show(0);
    let owed = rewind ? 0 : 1;
    let last = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      this.animation = requestAnimationFrame(tick);
      const rate = Number(this.speed.value) || this.end / WHOLE_RUN_SECONDS;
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
    let step = this.place + by;
    if (this.cycle && step > this.updates) {
      const [start, period] = this.cycle;
      step = start + 1 + ((step - start - 1) % period);
    } else if (!this.cycle && step >= this.end) this.pause();
    this.show(step, glideMs);
  }
}
