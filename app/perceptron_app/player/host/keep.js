// Keeps in the browser what the address cannot carry, so that a reload brings it back.

import { range } from "../model.js";

/** @typedef {{ header: object, points: Payload["points"] }} Kept */

const MOST_KEPT = 20;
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

/** @param {string} key @param {Kept} scene @param {string | null} replaces */
export async function keep(key, { header, points }, replaces) {
  const store = await shelf();
  // Holders are counted, because another tab may still need the scene that this one leaves.
  const left = replaces && (await done(store.get(replaces)));
  if (left?.holders > 1) store.put({ ...left, holders: left.holders - 1 }, String(replaces));
  else if (replaces) store.delete(replaces);
  const holders = 1 + ((await done(store.get(key)))?.holders ?? 0);
  // Sliced, because a view would be stored with the whole message that it came in.
  const own = { ...points, X: points.X.slice(), y: points.y.slice() };
  store.put({ header, points: own, holders, time: Date.now() }, key);
  const keys = await done(store.index("time").getAllKeys());
  for (const old of keys.slice(0, -MOST_KEPT)) store.delete(old);
  await new Promise((oncomplete, onabort) =>
    Object.assign(store.transaction, { oncomplete, onabort }),
  );
}

/** @param {string} key @returns {Promise<Kept | undefined>} */
export const recall = async (key) => done((await shelf()).get(key));

/** @param {Kept} scene */
export function sceneFile({ header, points: { X, y, features, classes } }) {
  const width = features.length;
  const points = range(y.length).map((i) => [...X.subarray(i * width, (i + 1) * width)]);
  return JSON.stringify({ ...header, features, classes, points, labels: [...y] });
}

/** Null inside another site's page, if the browser denies storage there. */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

/** Notes where the page is as it goes away. @param {Edit[]} edits those not yet answered */
export function leave(edits) {
  tabStorage()?.setItem(LEFT, JSON.stringify({ search: location.search, edits }));
}

/** Where to carry on from. A reload asks for the address as it was a moment before the page went.
 * @returns {{ search: string, edits: Edit[] }} */
export function resume() {
  const left = JSON.parse(tabStorage()?.getItem(LEFT) ?? "null");
  tabStorage()?.removeItem(LEFT);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const continues = left && (arrival?.type === "reload" || left.search === location.search);
  return continues ? left : { search: location.search, edits: [] };
}
