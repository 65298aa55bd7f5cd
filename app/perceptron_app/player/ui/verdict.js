// The verdict, and the meter of k against Novikoff's bound.

import { count, t } from "../text.js";
import { button, el, write } from "./dom.js";

/** The meter takes a log scale once the bound is this many times the run's length. */
const LOG_BEYOND = 30;

/** What is true of a step before the last.
 * @param {import("../model.js").Model} model @param {number} step */
function underWay(model, step) {
  const wrong = count(model.wrong(step).length);
  const title =
    model.size === 1
      ? t("Wrong: {wrong} of 1 point", { wrong })
      : t("Wrong: {wrong} of {size} points", { wrong, size: count(model.size) });
  const { departure } = model;
  if (departure && step >= departure.step) return { tone: "open", title, detail: departure.slip };
  if (!model.byTheBook) return { tone: "open", title, detail: "" };
  const detail = model.batch
    ? t("The next update uses them all.")
    : t("The next update uses a wrong point.");
  return { tone: "open", title, detail };
}

export class Verdict {
  title = el("h2");
  detail = el("p");
  scaleHint = el("span");
  k = el("strong");
  bound = el("strong");
  boundParts = el("span");
  meterScale = el("span");
  meterSoFar = el("div", "pl-fill");
  meterWholeRun = el("div", "pl-whole");
  /** How much of the meter is filled at a step. @type {(step: number) => number} */
  filled = () => 0;
  /** @type {import("../model.js").Model | null} */
  model = null;
  /** Whether to do without symbols, for those who have not met them. */
  plain = false;

  /** @param {Server | null} server */
  constructor(server) {
    this.server = server;
    this.goOn = button(t("Go on"), () => server?.send({ kind: "go on" }));
    const standardise = button(t("Standardise"), () => server?.send({ kind: "standardise" }));
    this.advice = el("div", "pl-aside pl-advice", this.scaleHint, standardise);
    this.words = el("div", {}, this.title, el("div", "pl-aside", this.detail, this.goOn));
    this.meter = el("div", "pl-bar", this.meterWholeRun, this.meterSoFar);
    this.root = el(
      "section",
      { class: "pl-verdict", "data-testid": "verdict" },
      this.words,
      el("div", "pl-ends pl-figures", this.k, this.bound),
      this.meter,
      el("div", "pl-ends pl-small", this.meterScale, this.boundParts),
      this.advice,
    );
  }

  /** @param {import("../model.js").Model} model @param {boolean} plain */
  load(model, plain) {
    const { verdict, updates, ran, run } = model;
    const { bound } = verdict;
    this.model = model;
    this.plain = plain;
    this.k.hidden = !ran;
    this.meter.hidden = !ran;
    if (plain && bound !== null) {
      write(this.bound, t("never more than {count}", { count: count(Math.floor(bound)) }));
      write(this.boundParts, t("Novikoff's theorem"));
    } else {
      write(this.bound, verdict.boundText);
      write(this.boundParts, plain ? "" : verdict.parts);
    }
    write(this.scaleHint, verdict.scaleHint ?? "");
    this.advice.hidden = !(verdict.scaleHint && this.server);

    // The bound is on mistakes, and a batch update uses many.
    const mistakes = (/** @type {number} */ step) => run.used?.[step] ?? step;
    const logarithmic = bound !== null && bound > LOG_BEYOND * Math.max(mistakes(updates), 5);
    const scaled = logarithmic ? Math.log1p : Number;
    this.filled = (step) => (bound ? scaled(mistakes(step)) / scaled(bound) : 0);
    this.meter.classList.toggle("pl-unbounded", bound === null);
    this.meterWholeRun.style.transform = `scaleX(${this.filled(updates)})`;
    write(this.meterScale, logarithmic ? t("log scale") : "");
  }

  /** The ending has the most words. With room kept for it, nothing below jumps between steps. */
  keepRoom() {
    this.words.style.minHeight = "";
    this.show(this.model?.updates ?? 0, false);
    this.words.style.minHeight = `${this.words.offsetHeight}px`;
  }

  /** @param {number} step @param {boolean} hidesLater */
  show(step, hidesLater) {
    const { model } = this;
    if (!model) return;
    const { verdict, run } = model;
    const inCycle = run.cycle !== null && step > run.cycle[0];
    const ended = step === model.updates || (inCycle && !hidesLater);
    this.say(ended ? verdict : underWay(model, step));
    this.goOn.hidden = !(ended && verdict.canGoOn && this.server);
    const mistakes = run.used
      ? `, ${t("mistakes: {count}", { count: count(run.used[step]) })}`
      : "";
    write(this.k, this.updatesText(count(step)) + mistakes);
    this.meterWholeRun.hidden = hidesLater;
    this.meterSoFar.style.transform = `scaleX(${this.filled(step)})`;
  }

  /** For while an edit waits. The style sheet hides the bound and the meter. */
  showWaiting() {
    const detail = t("The line is from before your latest change.");
    this.say({
      tone: "open",
      title: t("Waiting for the new run"),
      detail: this.model?.ran ? detail : "",
    });
    this.goOn.hidden = true;
    write(this.k, this.updatesText("?"));
  }

  /** @param {{ tone: string, title: string, detail: string }} words */
  say({ tone, title, detail }) {
    this.root.dataset.tone = tone;
    write(this.title, title);
    write(this.detail, detail);
  }

  /** @param {string} updates */
  updatesText(updates) {
    return this.plain ? t("updates: {count}", { count: updates }) : `k = ${updates}`;
  }
}
