// Keeps in the browser what the address cannot carry, so that a reload or bookmark brings it back.

import { range } from "../lists.js";

/** @typedef {{ header: { settings: Settings, held?: number, tested?: number }, points: Pick<DrawnPoints, "X" | "y" | "features" | "classes"> }} Own */
/** @typedef {{ search: string, edits: Edit[], ids: number[] }} Arrival */

const MOST_WHOLE_SCENES = 100;
const MOST_CHANGED_ROWS = 100;
const LEFT = "perceptron-lab-left";

/** @param {IDBRequest} request @returns {Promise<Loose>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @returns {Promise<IDBObjectStore>} */
async function shelf() {
  const request = indexedDB.open("perceptron-lab");
  request.onupgradeneeded = () =>
    request.result.createObjectStore("scenes").createIndex("time", "time");
  const database = await done(request);
  const store = database.transaction("scenes", "readwrite").objectStore("scenes");
  database.close(); // once the transaction ends
  return store;
}

/** @param {Own["points"]} points */
const rowsOf = ({ X, y, features: { length } }) =>
  range(y.length).map((i) => ({ x: X.subarray(i * length, (i + 1) * length), y: y[i] }));

/** How many rows two scenes share at their start and at their end. @param {Own} a @param {Own} b */
function sharedRows(a, b) {
  const [old, now] = [rowsOf(a.points), rowsOf(b.points)];
  const most = old[0]?.x.length === now[0]?.x.length ? Math.min(old.length, now.length) : 0;
  /** @param {number} i from the end if negative */
  const same = (i) =>
    old.at(i)?.y === now.at(i)?.y && old.at(i)?.x.every((value, j) => value === now.at(i)?.x[j]);
  let [head, tail] = [0, 0];
  while (head < most && same(head)) head++;
  while (head + tail < most && same(-1 - tail)) tail++;
  return [head, tail];
}

/** Any version may have been bookmarked, so all are kept: an edit as the rows that it changed.
 * @param {string} key @param {Own} own @param {{ key: string, own: Own } | null} before */
export async function store(key, own, before) {
  const { X, y, features, classes } = own.points;
  const scenes = await shelf();
  const isEdit = before && (await done(scenes.count(before.key)));
  const shared = isEdit ? sharedRows(before.own, own) : [0, 0];
  const same = shared[0] + shared[1];
  const [head, tail] = y.length - same <= Math.min(MOST_CHANGED_ROWS, same) ? shared : [0, 0];
  const end = y.length - tail;
  const rows = { X: X.slice(head * features.length, end * features.length), y: y.slice(head, end) };
  const place = head + tail ? { base: before?.key, head, tail } : { time: Date.now() };
  if (!(head + tail && (await readChain(scenes, key))))
    scenes.put({ header: own.header, points: { ...rows, features, classes }, ...place }, key);
  const whole = await done(scenes.index("time").getAllKeys());
  for (const old of whole.slice(0, -MOST_WHOLE_SCENES)) scenes.delete(old);
  await new Promise((oncomplete, onabort) =>
    Object.assign(scenes.transaction, { oncomplete, onabort }),
  );
}

/** A whole scene and the edits after it, if all are still there. @param {IDBObjectStore} scenes @param {string} key */
async function readChain(scenes, key) {
  const chain = [await done(scenes.get(key))];
  while (chain.at(-1)?.base) chain.push(await done(scenes.get(chain.at(-1).base)));
  return chain.at(-1) ? chain.reverse() : null;
}

/** @param {string} key @returns {Promise<Own | undefined>} */
export async function recall(key) {
  const [whole, ...edits] = (await readChain(await shelf(), key)) ?? [];
  if (!edits.length) return whole;
  const rows = rowsOf(whole.points);
  for (const { head, tail, points } of edits)
    rows.splice(head, rows.length - head - tail, ...rowsOf(points));
  const { header, points } = edits.at(-1);
  const X = new Float64Array(rows.length * points.features.length);
  for (const [i, { x }] of rows.entries()) X.set(x, i * x.length);
  return { header, points: { ...points, X, y: Int8Array.from(rows, ({ y }) => y) } };
}

/** Null inside another site's page, if the browser denies storage there. */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

/** Notes where the page is as it goes away, with the edits not yet answered. @param {Arrival} place */
export function leave(place) {
  tabStorage()?.setItem(LEFT, JSON.stringify(place));
}

/** Where to carry on from. A reload asks for the address as it was a moment before the page went.
 * @returns {Arrival} */
export function resume() {
  const left = JSON.parse(tabStorage()?.getItem(LEFT) ?? "null");
  tabStorage()?.removeItem(LEFT);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const continues = left && (arrival?.type === "reload" || left.search === location.search);
  return { search: location.search, edits: [], ids: [], ...(continues && left) };
}
