// A page with no DOM, and a stand-in for Python, for the tests of the page's state.

import { PageState } from "../../app/perceptron_app/player/session/state.js";

/** As packing.py does, for data with no arrays in it. */
function pack(data) {
  const header = new TextEncoder().encode(JSON.stringify(data));
  return Uint8Array.from([...new Uint8Array(Uint32Array.of(header.length).buffer), ...header]);
}

/** Points on a line, and a run of so many updates. `gaps` are the visits that each update took. */
export function payloadOf({ xs = [1, 2, 3], updates = 7, cycle = null, gaps = null } = {}) {
  const run = {
    picks: Array(updates).fill(0),
    norms: Array(updates + 1).fill(1),
    cycle,
    epochs: gaps && { gaps, visits: gaps.reduce((sum, gap) => sum + gap) + xs.length },
  };
  const points = { X: xs, y: xs.map(() => 1), axes: ["x"] };
  return { points, test: { X: [], y: [] }, run: updates === null ? null : run };
}

export const cue = (serial, more = {}) => ({
  serial,
  step: null,
  visit: null,
  play: false,
  edited: false,
  ...more,
});

export const add = (x, gesture = x) => ({ kind: "add", x: [x], label: 1, gesture });

export const FIRST_MESSAGE = {
  session: "first",
  acknowledged: 0,
  replies: {},
  revision: 0,
  lens: "steps",
  panels: "all",
  ahead: true,
  frame: 1,
  cue: cue(1),
  notice: [0, ""],
  importRequest: [0, false],
  address: "preset=book",
};

export class Page {
  batches = [];
  last = FIRST_MESSAGE;
  state = new PageState(
    (batch) => this.batches.push(batch),
    () => {},
  );

  /** Python's first message. @param restore what the page then asks it to restore */
  greet({ restore = null, ...more } = {}) {
    this.last = { ...FIRST_MESSAGE, ...more };
    this.state.begin(this.last, restore);
    this.hear(more);
    return this;
  }

  /** Python's answer to the last batch. */
  answer(more = {}) {
    const { first, edits } = this.batches.at(-1);
    return this.hear({ acknowledged: first + edits.length - 1, ...more });
  }

  hear({ run = {}, ...more } = {}) {
    const payload = payloadOf(run);
    const ids = more.ids ?? payload.points.X.map((x) => -x);
    const revision = this.last.revision + 1;
    this.last = { ...this.last, revision, payload: pack(payload), ids, ...more };
    return this.state.receive(this.last);
  }

  get dots() {
    return [...this.state.shown.dots.X];
  }
}
