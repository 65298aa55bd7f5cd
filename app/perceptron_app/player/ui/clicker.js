// A presentation clicker's two buttons: through the steps, and in a lesson on through its cards.

import { roundAbove } from "../model.js";

/** @typedef {import("../player.js").Player} Player */

const SINGLE_STEPS = 12;

/** In a lesson, a long run is crossed in growing strides: 12, 20, 50, 100, … @param {number} place */
const after = (place) => (place < SINGLE_STEPS ? place + 1 : roundAbove(place));

/** @param {number} place */
function before(place) {
  let stop = 0;
  while (after(stop) < place) stop = after(stop);
  return stop;
}

/** The last place that the clicker shows on this card. @param {Player} player */
function lastStop({ playhead, view, model }) {
  const { end, cardOpenedAt, hidesLater, visits } = playhead;
  const until = view.card?.until ?? null;
  if (until !== null) return Math.min(playhead.placeOf(until), end);
  const openedOnFinishedRun = !hidesLater && !visits && cardOpenedAt >= model.opening;
  const hasNoTimeline = view.card?.hidden.includes("timeline");
  return openedOnFinishedRun || hasNoTimeline ? cardOpenedAt : end;
}

/** @param {Player} player @param {"next" | "previous"} name */
function turnCard({ view, state, playhead, server, timeline }, name) {
  const turn = view.card?.buttons.find((button) => button.name === name);
  if (!turn || turn.look === "disabled") return timeline.nudge(name === "next" ? 1 : -1);
  const isTurning = state.waiting.some(({ kind }) => kind === "control");
  if (isTurning) return;
  playhead.goingBack = name === "previous";
  server?.send({ kind: "control", name });
}

/** Through the card's steps, then to its answer, then to the next card. @param {Player} player */
export function clickForward(player) {
  const { timeline, playhead, card, view } = player;
  if (!view.card?.buttons.length) return timeline.nudge(1);
  const stop = Math.min(after(playhead.place), lastStop(player));
  if (stop > playhead.place) timeline.nudge(stop - playhead.place);
  else if (card.answerIsFolded) card.answer.open = true;
  else turnCard(player, "next");
}

/** @param {Player} player */
export function clickBack(player) {
  const { timeline, playhead, view } = player;
  if (!view.card?.place) return timeline.nudge(-1);
  const stop = Math.max(before(playhead.place), playhead.cardOpenedAt);
  if (stop < playhead.place) timeline.nudge(stop - playhead.place);
  else turnCard(player, "previous");
}
