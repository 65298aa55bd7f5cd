import assert from "node:assert/strict";
import test from "node:test";
import { Model } from "../../app/perceptron_app/player/model.js";
import { add, cue, FIRST_MESSAGE, Page, payloadOf } from "./page.js";

const RESTORE = { kind: "restore", query: "" };
const NO_RUN = { updates: null };

/** The static site before Python is up. */
function previewing(run) {
  const page = new Page();
  page.state.preview({ ...FIRST_MESSAGE, session: "" }, new Model(payloadOf(run)));
  return page;
}

function withClock(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  return (milliseconds) => t.mock.timers.tick(milliseconds);
}

test("the page goes from loading to ready, waiting, offline and failed", () => {
  const page = previewing();
  const { state } = page;
  const phases = [state.phase];
  for (const event of [
    () => page.greet(),
    () => state.send(add(4)),
    () => state.connect(false),
    () => state.connect(true),
    () => page.answer(),
    () => state.report({ failure: "No memory" }),
  ]) {
    event();
    phases.push(state.phase);
  }
  assert.equal(phases.join(" "), "loading ready waiting offline waiting ready failed");
});

test("an edit shows at once, and the run is called outdated only if the answer is late", (t) => {
  const pass = withClock(t);
  const page = new Page().greet();
  page.state.send(add(4));
  assert.deepEqual([page.dots, page.state.outdated], [[1, 2, 3, 4], false]);
  pass(400);
  assert.deepEqual([page.state.outdated, page.state.wait.stoppable], [true, false]);
  pass(1100);
  assert.equal(page.state.wait.stoppable, true);
  page.answer();
  assert.deepEqual([page.state.outdated, page.state.wait.stoppable], [false, false]);
});

test("a drag never flickers, whether its answers are quick or slow", (t) => {
  const pass = withClock(t);
  for (const [answerMs, outdated] of [
    [100, false],
    [500, true],
  ]) {
    const page = new Page().greet();
    const move = (x) => page.state.send({ kind: "move", point: -1, x: [x], gesture: 9 });
    move(0);
    for (let x = 1; x < 30; x++) {
      move(x);
      pass(answerMs);
      assert.equal(page.state.outdated, outdated);
      page.answer();
      assert.equal(page.state.outdated, outdated);
    }
    page.answer();
    assert.equal(page.state.outdated, false);
  }
});

test("while Python is away, a change outdates the run at once, and a question never does", () => {
  const offline = new Page().greet();
  offline.state.connect(false);
  for (const { state } of [previewing(), offline]) {
    state.ask({ kind: "share" });
    state.send({ kind: "lens", name: "loss" });
    assert.equal(state.outdated, false);
    state.send({ kind: "control", name: "eta", value: "2" });
    assert.equal(state.outdated, true);
  }
});

test("a slow answer to one of the host's own controls outdates the run too", (t) => {
  const pass = withClock(t);
  const { state } = new Page().greet();
  state.report({ hostBusy: true });
  pass(400);
  assert.equal(state.outdated, true);
  state.report({ hostBusy: false });
  assert.equal(state.outdated, false);
});

test("each cue, notice and request for the importer is news once", () => {
  const page = new Page().greet();
  page.state.takeNews();
  page.state.send({ kind: "control", name: "import" });
  page.answer({ cue: cue(2, { step: 3 }), notice: [1, "No"], importRequest: [1, true] });
  const { cue: cued, ...rest } = page.state.takeNews();
  assert.deepEqual([cued.step, rest], [3, { notice: "No", importRequest: { test: true } }]);
  page.state.playhead.moveTo(5);
  page.state.ask({ kind: "share" });
  page.answer();
  assert.deepEqual([page.state.takeNews(), page.state.playhead.step], [{}, 5]);
});

test("Python's arrival moves neither the axes nor the step", () => {
  const page = previewing();
  const { state } = page;
  const { frame } = state;
  state.playhead.moveTo(2);
  page.greet({ restore: RESTORE });
  page.answer({ replies: { 1: { frame: 8, cue: 4 } }, frame: 8, cue: cue(4) });
  assert.deepEqual([state.frame, state.playhead.step], [frame, 2]);
});

test("the axes stay for points clicked onto an empty stage, but not for other data", () => {
  for (const [edits, framePythonEndsOn, moves] of [
    [[add(4)], 8, false],
    [[add(4), { kind: "control", name: "preset", value: "xor" }], 9, true],
    [[], 8, true],
  ]) {
    const page = previewing({ ...NO_RUN, xs: [] });
    const { frame } = page.state;
    for (const edit of edits) page.state.send(edit);
    page.greet({ restore: RESTORE });
    page.answer({ replies: { 1: { frame: 8, cue: 4 } }, frame: framePythonEndsOn, cue: cue(4) });
    assert.deepEqual([page.state.frame !== frame, page.state.playhead.step], [moves, 7]);
  }
});

test("after a crash, changes are sent again without a run, and questions are given up", async () => {
  const page = new Page().greet();
  page.state.send(add(4));
  const reply = page.state.ask({ kind: "export", name: "html" });
  page.state.abandon();
  page.greet({ session: "second", restore: RESTORE });
  const { session, edits, stopped } = page.batches.at(-1);
  assert.deepEqual([session, edits, stopped], ["second", [RESTORE, add(4)], true]);
  assert.equal(await reply, undefined);
  page.answer();
});

test("offline, Undo takes back only the edits that wait", () => {
  const page = new Page().greet({ canUndo: true });
  page.state.connect(false);
  page.state.send(add(4));
  page.state.send({ kind: "undo" });
  assert.deepEqual([page.dots, page.state.canRedo], [[1, 2, 3], true]);
  page.state.send({ kind: "undo" });
  assert.match(page.state.takeNews().notice, /Offline, only/);
  assert.equal(page.state.waiting.length, 2);
});

test("an edit gives away no hidden step", () => {
  const page = new Page().greet({ ahead: false, cue: cue(1, { step: 0 }) });
  const { playhead } = page.state;
  playhead.moveBy(2);
  page.state.send(add(4));
  page.answer({ cue: cue(2, { edited: true }), run: { updates: 20 } });
  assert.deepEqual([playhead.step, playhead.furthest, playhead.hidesLater], [2, 2, true]);
});

test("stepping on leads round a cycle, and stops at the end of any other run", () => {
  for (const [cycle, steps] of [
    [[3, 4], "6,7,4,5"],
    [null, "6,7,7,7"],
  ]) {
    const { playhead } = new Page().greet({ run: { cycle }, cue: cue(1, { step: 5 }) }).state;
    const next = () => playhead.moveBy(1) ?? playhead.step;
    assert.equal([next(), next(), next(), next()].join(), steps);
  }
});

test("a cue names a visit, and switching visits off and on keeps the step", () => {
  const run = { updates: 3, gaps: [1, 2, 3] };
  const page = new Page().greet({ run, visits: true, cue: cue(1, { step: 2, visit: 5 }) });
  const { state } = page;
  assert.deepEqual(state.playhead.position, { step: 2, visit: 5 });
  state.send({ kind: "view", visits: false });
  assert.deepEqual(state.playhead.position, { step: 2, visit: null });
  state.send({ kind: "view", visits: true });
  assert.deepEqual(state.playhead.position, { step: 2, visit: 3 });
  page.answer({ run });
});
