// Keeps in the browser what the address cannot carry, so that a reload brings it back.

import { range } from "../model.js";

/** @typedef {{ header: object, points: Payload["points"] }} Kept */

const MOST_KEPT = 20;
const UNSENT = "perceptron-lab-unsent";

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
  if (replaces) store.delete(replaces);
  // Sliced, because a view would be stored with the whole message that it came in.
  store.put(
    { header, points: { ...points, X: points.X.slice(), y: points.y.slice() }, time: Date.now() },
    key,
  );
  const keys = await done(store.index("time").getAllKeys());
  for (const old of keys.slice(0, -MOST_KEPT)) store.delete(old);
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

/** @param {Edit[]} edits */
export function stashUnsent(edits) {
  if (edits.length) tabStorage()?.setItem(UNSENT, JSON.stringify([location.search, edits]));
}

/** @returns {Edit[]} */
export function takeUnsent() {
  const [search, edits] = JSON.parse(tabStorage()?.getItem(UNSENT) ?? "[]");
  tabStorage()?.removeItem(UNSENT);
  return search === location.search ? edits : [];
}
