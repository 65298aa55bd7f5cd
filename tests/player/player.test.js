import assert from "node:assert/strict";
import test from "node:test";
import { extent, rowsOf } from "../../app/perceptron_app/player/lists.js";
import {
  foot,
  planeIn,
  silhouette,
  splitBox,
} from "../../app/perceptron_app/player/plot/shapes.js";
import { Outbox } from "../../app/perceptron_app/player/session/outbox.js";
import { unanswered, withEdits } from "../../app/perceptron_app/player/session/pending.js";
import { dataRanges } from "../../app/perceptron_app/player/stage/framing.js";
import { equation, exact, rounded } from "../../app/perceptron_app/player/text.js";

const modelOf = (rows) => ({
  points: { X: Float64Array.from(rows.flat()), y: Int8Array.from(rows, () => 1) },
  test: { X: [] },
  ids: rows.map((_, i) => i - rows.length),
  width: rows[0].length,
  size: rows.length,
});
const shown = (model, edits) => [...withEdits(model, unanswered(edits).live).X];

test("numbers keep every digit that matters, and say when they are cut", () => {
  assert.deepEqual(
    [130321, -0.25, 1 / 3, 1e-7].map((value) => exact(value)),
    ["130321", "−0.25", "0.33333…", "1e-7"],
  );
  assert.deepEqual([130321.4, Math.SQRT2, Number.NaN].map(rounded), ["130321", "1.4142", "–"]);
  assert.equal(equation([1, -1, 0, -3], "x"), "x₁ − x₂ − 3");
});

test("a line cuts the box, and a foot lies on it", () => {
  const { line, positive } = splitBox([1, 1, -3], { x0: 0, x1: 4, y0: 0, y1: 4 });
  assert.equal(String(line), "3,0,0,3");
  assert.equal(positive.length, 5);
  assert.deepEqual(foot([0, 2, -2], [5, 4]), [5, 1]);
  assert.equal(planeIn([1, 1, 1, 0], Array(3).fill([-1, 1])).length, 6);
});

test("a silhouette keeps only the outer corners, in order", () => {
  const outline = silhouette(rowsOf([2, 2, 1, 1, 0, 0, 0, 2, 1, 0, 2, 0], 2));
  assert.deepEqual(outline.flat(), [0, 0, 2, 0, 2, 2, 0, 2]);
});

test("features of very different scales each fill their own axis", () => {
  const { ranges, equal } = dataRanges(
    modelOf([
      [0.1, 10, 3000],
      [0.2, 20, 5000],
      [0.3, 15, 4000],
    ]),
  );
  assert.equal(equal, false);
  assert.ok(extent(ranges[0])[1] < 0.4);
  assert.equal(
    dataRanges(
      modelOf([
        [3, 3],
        [4, 3],
        [1, 1],
      ]),
    ).equal,
    true,
  );
});

test("waiting edits follow their points, and Undo and Redo are shown", () => {
  const model = modelOf([[1], [2], [3]]);
  const edits = [
    { kind: "erase", point: -3, gesture: 1 },
    { kind: "retype", point: -1, feature: 0, text: "9.5", gesture: 2 },
    { kind: "add", x: [4], label: 1, gesture: 3 },
    { kind: "move", point: 3, x: [5], gesture: 4 },
  ];
  assert.deepEqual(shown(model, edits), [2, 9.5, 5]);
  for (const kind of ["undo", "undo", "undo", "redo"])
    edits.push({ kind, of: unanswered(edits)[kind] });
  assert.deepEqual(shown(model, edits), [2, 9.5]);
  assert.equal(unanswered([...edits, { kind: "standardise" }]).undo, undefined);
});

test("the outbox sends one batch at a time, merges a drag, and resends to a new session", () => {
  const posted = [];
  const outbox = new Outbox(({ session, first, edits }) =>
    posted.push([session, first, ...edits.map((edit) => edit.x ?? edit.kind)].join()),
  );
  outbox.restart({ session: "a", acknowledged: 0 }, null);
  for (const x of [1, 2, 3]) outbox.add({ kind: "move", x, gesture: 7 });
  outbox.acknowledge({ acknowledged: 1, replies: {} });
  outbox.restart({ session: "b", acknowledged: 0 }, { edit: { kind: "restore" } });
  assert.deepEqual(posted, ["a,1,1", "a,2,3", "b,1,restore,3"]);
});
