// Keeps in IndexedDB the scenes that an address cannot carry. The address names them by `local=`.
//
// Any version of a scene may have been bookmarked, so all are kept. A record is either a whole
// scene, with the `time` at which it was stored, or an edit. An edit holds only the rows that
// changed, and takes its first `head` and last `tail` rows from the record named `base`.

import { range } from "../lists.js";
import { toBase64 } from "./bytes.js";

/**
 * @typedef {Pick<DrawnPoints, "X" | "y" | "features" | "classes">} Rows
 * @typedef {{ header: { settings: Settings, held?: number, tested?: number }, points: Rows }} Scene
 */

const MOST_WHOLE_SCENES = 100;
const MOST_CHANGED_ROWS = 100;

/** @template {Float64Array | Int8Array} T @param {T} first @param {T} second @returns {T} */
function joined(first, second) {
  if (!second.length) return first;
  const both = new /** @type {Loose} */ (first).constructor(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** The test points follow the training points.
 * @param {import("../model.js").Model} model @returns {Scene} */
export const sceneOf = ({ settings, points, test }) => ({
  header: { settings, held: test.held, tested: test.y.length },
  points: { ...points, X: joined(points.X, test.X), y: joined(points.y, test.y) },
});

/** As Python takes it. @param {Scene | undefined} scene @returns {Promise<SentKept | undefined>} */
export async function sendable(scene) {
  if (!scene) return undefined;
  const { settings, held, tested } = scene.header;
  const { features, classes, X, y } = scene.points;
  return { settings, held, tested, features, classes, X: await toBase64(X), y: await toBase64(y) };
}

/** @param {IDBRequest} request @returns {Promise<Loose>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @returns {Promise<IDBObjectStore>} */
async function openRecords() {
  const request = indexedDB.open("perceptron-lab");
  request.onupgradeneeded = () =>
    request.result.createObjectStore("scenes").createIndex("time", "time");
  const database = await resultOf(request);
  const records = database.transaction("scenes", "readwrite").objectStore("scenes");
  database.close(); // once the transaction ends
  return records;
}

/** @param {Rows} points */
function rowsOf({ X, y, features }) {
  const width = features.length;
  return range(y.length).map((i) => ({ x: X.subarray(i * width, (i + 1) * width), y: y[i] }));
}

/** The rows that have changed, or null if there are too many to count as an edit.
 * @param {Rows} before @param {Rows} after */
export function difference(before, after) {
  const width = after.features.length;
  if (before.features.length !== width) return null;
  const oldRows = rowsOf(before);
  const newRows = rowsOf(after);
  /** @param {number} i counted from the end if it is negative */
  const isSame = (i) =>
    oldRows.at(i)?.y === newRows.at(i)?.y &&
    oldRows.at(i)?.x.every((value, j) => value === newRows.at(i)?.x[j]);
  const shorter = Math.min(oldRows.length, newRows.length);
  let head = 0;
  while (head < shorter && isSame(head)) head++;
  let tail = 0;
  while (head + tail < shorter && isSame(-1 - tail)) tail++;
  const end = newRows.length - tail;
  const unchanged = head + tail;
  if (!unchanged || end - head > Math.min(MOST_CHANGED_ROWS, unchanged)) return null;
  const X = after.X.slice(head * width, end * width);
  return { head, tail, points: { ...after, X, y: after.y.slice(head, end) } };
}

/** @param {Rows} whole @param {{ head: number, tail: number, points: Rows }[]} edits @returns {Rows} */
export function patched(whole, edits) {
  if (!edits.length) return whole;
  const rows = rowsOf(whole);
  for (const { head, tail, points } of edits)
    rows.splice(head, rows.length - head - tail, ...rowsOf(points));
  const X = new Float64Array(rows.length * whole.features.length);
  for (const [i, { x }] of rows.entries()) X.set(x, i * x.length);
  return { ...edits[edits.length - 1].points, X, y: Int8Array.from(rows, ({ y }) => y) };
}

/** A whole scene and the edits that lead from it to this key, or null if one is missing.
 * @param {IDBObjectStore} records @param {string} key */
async function chainTo(records, key) {
  const chain = [await resultOf(records.get(key))];
  while (chain.at(-1)?.base) chain.push(await resultOf(records.get(chain.at(-1).base)));
  return chain.at(-1) ? chain.reverse() : null;
}

/** @param {string} key @param {Scene} scene @param {{ key: string, scene: Scene } | null} last the one stored before */
export async function store(key, { header, points }, last) {
  const records = await openRecords();
  const hasBase = last && (await resultOf(records.count(last.key)));
  const edit = hasBase ? difference(last.scene.points, points) : null;
  if (!edit) records.put({ header, points, time: Date.now() }, key);
  // Undo leads to a scene that is here already. Storing it again would make the chain a loop.
  else if (!(await chainTo(records, key))) records.put({ header, ...edit, base: last?.key }, key);
  const oldestFirst = await resultOf(records.index("time").getAllKeys());
  for (const old of oldestFirst.slice(0, -MOST_WHOLE_SCENES)) records.delete(old);
  await new Promise((resolve, reject) => {
    records.transaction.oncomplete = resolve;
    records.transaction.onabort = reject;
  });
}

/** @param {string | null} key @returns {Promise<Scene | undefined>} undefined if it is not here */
export async function recall(key) {
  if (!key) return undefined;
  const chain = await openRecords()
    .then((records) => chainTo(records, key))
    .catch(() => null);
  if (!chain) return undefined;
  const [whole, ...edits] = chain;
  return { header: chain.at(-1).header, points: patched(whole.points, edits) };
}
