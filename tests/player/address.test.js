// The address and the history, in a stand-in for the browser.

import assert from "node:assert/strict";
import test from "node:test";
import { Address } from "../../app/perceptron_app/player/session/address.js";
import { difference, patched } from "../../app/perceptron_app/player/session/scenes.js";
import { add, cue, Page } from "./page.js";

globalThis.reportError = assert.ifError;

const ETA = { kind: "control", name: "eta", value: "2" };

function newStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** A tab, or a frame in one, with its own history. */
class Tab {
  at = 0;

  constructor(query, { frame = null, storage = newStorage() } = {}) {
    this.entries = [{ search: `?${query}`, state: null }];
    this.storage = storage;
    this.window = {};
    this.window.parent = this.window;
    if (frame !== null) {
      this.window.parent = { length: frame + 1, [frame]: this.window };
      this.window.parent.parent = this.window.parent;
    }
  }

  get entry() {
    return this.entries[this.at];
  }

  /** Starts the lab at the current entry. */
  load(navigation = "navigate") {
    const tab = this;
    const entryOf = (state, address) => ({ state, search: new URL(address, "http://a/").search });
    this.events = new EventTarget();
    globalThis.window = this.window;
    globalThis.sessionStorage = this.storage;
    globalThis.addEventListener = (...listener) => this.events.addEventListener(...listener);
    performance.getEntriesByType = () => [{ type: navigation }];
    globalThis.location = {
      pathname: "/",
      href: `http://a/${this.entry.search}`,
      get search() {
        return tab.entry.search;
      },
    };
    globalThis.history = {
      get state() {
        return tab.entry.state;
      },
      replaceState: (state, _, address) => this.entries.splice(this.at, 1, entryOf(state, address)),
      pushState: (state, _, address) => this.entries.splice(++this.at, 99, entryOf(state, address)),
    };
    this.page = new Page();
    this.state = this.page.state;
    this.address = new Address(this.state);
    return this;
  }

  greet(more = {}) {
    this.page.greet({ address: this.entry.search.slice(1), ...more });
    this.address.follow([]);
    return this;
  }

  /** Python answers an edit, and the scene then has this address. */
  goTo(address, more = {}) {
    this.state.send(ETA);
    this.address.follow(this.page.answer({ address, ...more }));
  }

  leave() {
    this.events.dispatchEvent(new Event("pagehide"));
    this.state.connect(false); // which stops its clock
    return this;
  }

  async travel(by) {
    this.at += by;
    this.events.dispatchEvent(new Event("popstate"));
    await this.address.queue;
  }

  /** What a new session would be sent. */
  async resent() {
    const restore = await this.address.restoration({ payload: null });
    return [restore.query, ...this.state.waiting];
  }
}

test("the address has the step and the visit, unless the run opens there anyway", () => {
  const run = { updates: 3, gaps: [1, 2, 3] };
  const tab = new Tab("visits=1").load().greet({ run, visits: true });
  assert.equal(tab.address.query(), "visits=1");
  tab.state.playhead.moveTo(7);
  assert.equal(tab.address.query(), "step=3&visit=7&visits=1");
});

test("a refused edit does not freeze the address, though a link that failed stays in it", () => {
  const tab = new Tab("preset=book").load().greet({ notice: [1, "There is nothing to redo."] });
  tab.goTo("points=new");
  assert.equal(tab.entry.search, "?points=new");
  assert.equal(new Tab("v=9").load().greet({ address: null }).entry.search, "?v=9");
});

test("a drag changes the address once in a while, and leaves it at the last spot", async () => {
  const tab = new Tab("preset=book").load().greet();
  const seen = new Set();
  for (let x = 1; x <= 50; x++) {
    tab.state.send({ kind: "move", point: 1, x: [x, 0], gesture: 1 });
    tab.address.follow(tab.page.answer({ address: `points=${x}` }));
    seen.add(tab.entry.search);
  }
  await tab.address.queue;
  assert.deepEqual([...seen, tab.entry.search], ["?preset=book", "?points=50"]);
  assert.equal(tab.state.phase, "ready");
});

test("a reload sends every waiting change again, in order, but no question", async () => {
  const tab = new Tab("preset=book").load().greet();
  tab.state.send(add(4));
  tab.state.ask({ kind: "share" });
  tab.state.send(ETA);
  tab.state.send(add(5));
  for (const _ of ["once", "and again before Python has spoken"]) {
    tab.leave().load("reload");
    assert.deepEqual(await tab.resent(), ["preset=book", add(4), ETA, add(5)]);
    assert.deepEqual(tab.address.written.ids, [-1, -2, -3]);
  }
});

test("a reload that overtakes the last change of address still finds it", async () => {
  const tab = new Tab("preset=book").load().greet();
  tab.goTo("points=new");
  tab.leave().entries = [{ search: "?preset=book", state: null }];
  assert.deepEqual(await tab.load("reload").resent(), ["points=new"]);
});

test("waiting edits stay with their own page through Back, a reload there, and Forward", async () => {
  const tab = new Tab("preset=xor").load().greet().leave();
  tab.entries[++tab.at] = { search: "?preset=book", state: null };
  tab.load().greet().state.send(add(4));
  tab.leave().at--;
  assert.deepEqual(await tab.load("reload").resent(), ["preset=xor"]);
  tab.leave().at++;
  assert.deepEqual(await tab.load("back_forward").resent(), ["preset=book", add(4)]);
});

test("offline, Back leaves the waiting edits on their card, and Forward finds them", async () => {
  const tab = new Tab("lesson=a&card=1").load().greet();
  tab.goTo("lesson=a&card=2", { cue: cue(2) });
  tab.state.connect(false);
  tab.state.send(add(4));
  await tab.travel(-1);
  tab.state.send(add(5));
  assert.match(tab.state.takeNews().notice, /You have left this scene/);
  await tab.travel(1);
  tab.state.send(add(6));
  assert.deepEqual(tab.page.dots, [1, 2, 3, 4, 6]);
  assert.deepEqual(
    tab.state.waiting.map((edit) => edit.query ?? edit.x[0]),
    [4, "lesson=a&card=1", "lesson=a&card=2", 4, 6],
  );
  await tab.travel(-1);
  assert.deepEqual(await tab.leave().load("reload").resent(), ["lesson=a&card=1"]);
});

test("frames that start again from their first address each find their own work", async () => {
  const storage = newStorage();
  for (const frame of [0, 1]) {
    const tab = new Tab("preset=book", { frame, storage }).load().greet();
    tab.goTo(`points=${frame}`);
    tab.leave();
  }
  const reopened = (query, frame) => new Tab(query, { frame, storage }).load().resent();
  assert.deepEqual(await reopened("preset=xor", 0), ["preset=xor"]);
  assert.deepEqual(await reopened("preset=book", 0), ["points=0"]);
  assert.deepEqual(await reopened("preset=book", 1), ["points=1"]);
});

test("a big scene's edits are stored as the rows that changed, and give it back whole", () => {
  const sceneOf = (xs) => ({
    X: Float64Array.from(xs),
    y: Int8Array.from(xs, (x) => (x % 2 ? 1 : -1)),
    features: ["x"],
  });
  const versions = [
    [1, 2, 3, 4],
    [1, 2, 3, 4, 5],
    [2, 3, 4, 5],
    [2, 8, 4, 5],
  ].map(sceneOf);
  const edits = versions.slice(1).map((version, i) => difference(versions[i], version));
  assert.deepEqual(
    edits.map(({ points }) => [...points.X]),
    [[5], [], [8]],
  );
  for (const [i, version] of versions.entries())
    assert.deepEqual(patched(versions[0], edits.slice(0, i)), version);
  assert.equal(difference(versions[0], sceneOf([6, 7, 8, 9])), null);
});
