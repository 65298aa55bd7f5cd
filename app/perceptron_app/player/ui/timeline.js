// The step slider, its buttons and playback. They move the playhead, and never call Python.

import { range } from "../lists.js";
import { roundAbove } from "../model.js";
import { count, t } from "../text.js";
import { DepartureMark } from "./departure.js";
import { button, el, write } from "./dom.js";

const FRAME_RATE = 60;
const RATES = [1, 2, 5, 20, FRAME_RATE];
const WHOLE_RUN_SECONDS = 4;
/** Until the visitor picks a speed, it is the slowest that plays the whole run in this time. */
const USUAL_SECONDS = 20;
const WELCOME_SECONDS = 10;
const MOST_EPOCH_MARKS = 60;
const GLIDE_MS = 350;
const GLIDE_BELOW_RATE = 3;
/** Playback does not make up for a longer gap between frames, such as in a hidden tab. */
const LONGEST_FRAME_MS = 250;

const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Timeline {
  epochMarks = el("div", "pl-epoch-marks");
  position = el("span", "pl-position");
  departure = new DepartureMark((step) => this.jump(step));
  /** The length and the epoch that the slider was last fitted to. */
  fittedTo = "";
  animation = 0;
  nudgedAt = -Infinity;
  speedChosen = false;

  /** @param {import("../session/playhead.js").Playhead} playhead
   * @param {(glideMs: number) => void} onMove */
  constructor(playhead, onMove) {
    this.playhead = playhead;
    this.onMove = onMove;
    this.slider = el("input", { type: "range", min: 0, "aria-label": t("Step") });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.playButton = button(t("Play"), () => this.toggle());
    this.playButton.classList.add("pl-primary", "pl-play");
    this.speed = el(
      "select",
      { "aria-label": t("Speed"), class: "pl-input" },
      ...RATES.map((rate) => el("option", { value: rate }, t("{rate} a second", { rate }))),
      el("option", { value: 0 }, t("All in {seconds} s", { seconds: WHOLE_RUN_SECONDS })),
    );
    this.speed.addEventListener("change", () => {
      this.speedChosen = true;
    });
    const marks = [this.epochMarks, el("div", "pl-departure-track", this.departure.tick)];
    this.root = el(
      "div",
      "pl-timeline",
      button(t("First"), () => this.seek(0), "first"),
      button(t("Back"), () => this.nudge(-1), "back"),
      this.playButton,
      button(t("Forward"), () => this.nudge(1), "forward"),
      button(t("Last"), () => this.seek(Infinity), "last"),
      el("div", "pl-slider", el("div", "pl-track", ...marks, this.slider), this.position),
      this.departure.button,
      this.speed,
    );
  }

  get playing() {
    return this.animation !== 0;
  }

  /** Suits the controls to a new run.
   * @param {import("../model.js").Model} model @param {boolean} isWelcome */
  load(model, isWelcome) {
    const { end } = this.playhead;
    this.departure.load(model.departure);
    this.playButton.disabled = !end;
    if (this.speedChosen) return;
    const seconds = isWelcome ? WELCOME_SECONDS : USUAL_SECONDS;
    this.speed.value = String(RATES.find((rate) => end <= seconds * rate) ?? 0);
  }

  /** Fits the slider to the run, or to a round number that does not give its length away. */
  fitSlider() {
    const { hidesLater, furthest, end, visits } = this.playhead;
    const length = hidesLater ? roundAbove(furthest) : end;
    const epoch = visits?.size ?? Infinity;
    if (this.fittedTo === `${length} ${epoch}`) return;
    this.fittedTo = `${length} ${epoch}`;
    this.slider.max = String(length);
    this.position.style.minWidth = `${2 * count(length).length + 2}ch`;
    const epochs = Math.floor(length / epoch);
    const marked = epochs <= MOST_EPOCH_MARKS ? range(epochs, 1) : [];
    const percents = marked.map((number) => (100 * number * epoch) / length);
    this.epochMarks.replaceChildren(...percents.map((left) => el("i", { style: `left:${left}%` })));
  }

  /** Shows the place where the playhead is. */
  show(glideMs = 0) {
    const { place, end, hidesLater } = this.playhead;
    this.fitSlider();
    this.departure.place(Number(this.slider.max), this.playhead.furthest);
    this.slider.value = String(place);
    write(this.position, `${count(place)} / ${hidesLater ? "?" : count(end)}`);
    this.onMove(glideMs && prefersStill() ? 0 : glideMs);
  }

  /** @param {number} place */
  seek(place) {
    this.pause();
    this.playhead.moveTo(place);
    this.show();
  }

  /** Goes to an update. @param {number} step */
  jump(step) {
    this.seek(this.playhead.placeOf(step));
  }

  /** The line glides, unless the last nudge was too recent for that. @param {number} places */
  nudge(places) {
    const hasTime = performance.now() - this.nudgedAt > GLIDE_MS;
    this.nudgedAt = performance.now();
    this.pause();
    this.playhead.moveBy(places);
    this.show(hasTime ? GLIDE_MS : 0);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    write(this.playButton, t("Play"));
  }

  /** For a visitor who prefers no motion, the welcome goes straight to its end. */
  playWelcome() {
    if (prefersStill()) this.seek(this.playhead.usualPlace);
    else this.play();
  }

  play() {
    const { playhead } = this;
    if (!playhead.end || this.playing) return;
    const rewinds = playhead.place === playhead.end;
    if (rewinds) this.seek(0);
    /** The places that are due, with any fraction. After a rewind, the start gets its turn. */
    let owed = rewinds ? 0 : 1;
    let lastFrame = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      this.animation = requestAnimationFrame(tick);
      const rate = Number(this.speed.value) || playhead.end / WHOLE_RUN_SECONDS;
      const elapsed = Math.min(Math.max(now - lastFrame, 0), LONGEST_FRAME_MS);
      lastFrame = now;
      owed += (elapsed / 1000) * rate;
      // At the frame rate, rounding down would skip each frame that came a little early.
      const due = rate < FRAME_RATE ? Math.floor(owed) : Math.round(owed);
      if (due < 1) return;
      owed -= due;
      playhead.moveBy(due);
      if (playhead.place === playhead.end && !playhead.cycle) this.pause();
      this.show(rate < GLIDE_BELOW_RATE ? GLIDE_MS : 0);
    };
    this.animation = requestAnimationFrame(tick);
    write(this.playButton, t("Pause"));
  }
}
