// Where the page is in the run.
//
// A place is a position on the slider. It is a step, or a visit to a point while "Stop at every
// point" is on.

import { Visits } from "../visits.js";

export class Playhead {
  place = 0;
  /** The last place. */
  end = 0;
  /** The furthest place that may be on show. What lies beyond it is hidden from the class. */
  furthest = Infinity;
  /** Null unless the slider stops at every point. @type {Visits | null} */
  visits = null;
  /** The step at which the run's cycle starts, and its period. @type {[number, number] | null} */
  cycle = null;
  /** Where the run opens, unless it is told otherwise. */
  usualPlace = 0;
  /** Where the lesson's card opened. */
  cardOpenedAt = 0;
  /** Set by a clicker that is going back, so that the card before opens at its end. */
  goingBack = false;

  get step() {
    return this.stepAt(this.place);
  }

  get visit() {
    return this.visits?.at(this.place) ?? null;
  }

  /** As links and files record it. */
  get position() {
    return { step: this.step, visit: this.visits ? this.place : null };
  }

  get furthestStep() {
    return this.stepAt(this.furthest);
  }

  get hidesLater() {
    return this.furthest < this.end;
  }

  /** @param {number} place */
  stepAt(place) {
    return this.visits?.step(place) ?? place;
  }

  /** @param {number} step */
  placeOf(step) {
    return this.visits ? (this.visits.made[Math.max(step, 0)] ?? this.end) : step;
  }

  /** Takes up a new run or view, and stays at the same step as far as it can.
   * @param {import("../model.js").Model} model @param {ViewState} view */
  load({ run, size, updates, opening }, view) {
    const { step, furthestStep } = this;
    const hadVisits = Boolean(this.visits);
    const epochs = view.visits && view.lens === "steps" && run.epochs;
    this.visits = epochs ? new Visits(epochs, size) : null;
    this.end = this.visits?.length ?? updates;
    this.cycle = this.visits ? null : run.cycle;
    this.usualPlace = opening < updates ? this.placeOf(opening) : this.end;
    if (hadVisits !== Boolean(this.visits)) {
      this.place = this.placeOf(step);
      this.furthest = this.placeOf(furthestStep);
    }
    if (view.ahead) this.furthest = Infinity;
    this.moveTo(this.place);
  }

  /** @param {number} place */
  moveTo(place) {
    this.place = Math.max(0, Math.min(place, this.end));
    this.furthest = Math.max(this.furthest, this.place);
  }

  /** Going on past the end of a run that cycles leads round its cycle. @param {number} places */
  moveBy(places) {
    const place = this.place + places;
    if (!this.cycle || place <= this.end) return this.moveTo(place);
    const [start, period] = this.cycle;
    this.moveTo(start + 1 + ((place - start - 1) % period));
  }

  /** Goes where Python says. @param {Cue} cue @param {ViewState} view */
  follow({ step, visit, edited }, { ahead, card }) {
    let asked = step === null ? null : this.placeOf(step);
    if (this.visits && visit !== null) asked = visit;
    this.furthest = ahead || asked === null ? Infinity : asked;
    this.moveTo(asked ?? this.usualPlace);
    if (!edited || this.place < this.cardOpenedAt) this.cardOpenedAt = this.place;
    if (this.goingBack && !card?.hidden.includes("timeline")) {
      const until = card?.until ?? null;
      this.moveTo(until === null ? this.usualPlace : this.placeOf(until));
    }
    this.goingBack = false;
  }
}
