// A presentation clicker's two buttons: through the steps, and in a lesson on through its cards.

import { roundAbove } from "../model.js";

const SINGLE_STEPS = 12;

/** In a lesson, a long run is crossed in growing strides: 12, 20, 50, 100, … @param {number} place */
const after = (place) => (place < SINGLE_STEPS ? place + 1 : roundAbove(place));

/** @param {number} place */
function before(place) {
  let stop = 0;
  while (after(stop) < place) stop = after(stop);
  return stop;
}

/** @param {import("../player.js").Player} player @param {1 | -1} by */
export function click({ timeline, playhead, view, model, server, state }, by) {
  const name = by > 0 ? "next" : "previous";
  const turn = view.card?.buttons.find((button) => button.name === name);
  if (!turn) return timeline.nudge(by);
  const { place, end, cardOpenedAt: opening } = playhead;
  // A card that opens on the finished run has no steps left to show.
  const finished =
    place === end || (!playhead.hidesLater && opening >= model.opening && !playhead.visits);
  if (by > 0 ? !finished || place < opening : place > opening) {
    const stop = by > 0 ? Math.min(after(place), end) : Math.max(before(place), opening);
    timeline.nudge(stop - place);
  } else if (turn.look === "disabled") timeline.nudge(by);
  else if (!state.waiting.some(({ kind }) => kind === "control")) {
    playhead.goingBack = by < 0;
    server?.send({ kind: "control", name });
  }
}
