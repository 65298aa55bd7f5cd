// Small things that the browser keeps for us. Inside another site's page it may refuse to, and then
// they are simply not remembered.

/** Which frame of which page this is, such as "0.2", or "" if the lab has the tab to itself. */
export function framePath() {
  const path = [];
  for (let frame = /** @type {Window} */ (window); frame !== frame.parent; frame = frame.parent) {
    const { parent } = frame;
    const siblings = Array.from({ length: parent.length }, (_, i) => parent[i]);
    path.unshift(siblings.indexOf(frame));
  }
  return path.join(".");
}

/** Keeps any value that JSON can write, by name. */
class Shelf {
  /** @param {() => Storage} storage @param {() => string} prefix */
  constructor(storage, prefix) {
    this.storage = storage;
    this.prefix = prefix;
  }

  /** @param {string} name @returns {Loose} null if nothing is kept */
  get(name) {
    try {
      return JSON.parse(this.storage().getItem(this.prefix() + name) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {unknown} value null forgets it */
  set(name, value) {
    try {
      this.storage().removeItem(this.prefix() + name);
      if (value !== null) this.storage().setItem(this.prefix() + name, JSON.stringify(value));
    } catch {
      // The storage is denied or full.
    }
  }
}

/** Lasts through a reload. Frames share their tab's storage, so each has names of its own. */
export const inThisTab = new Shelf(
  () => sessionStorage,
  () => `perceptron-lab ${framePath()} ${location.pathname} `,
);

/** Lasts from one visit to the next. */
export const inThisBrowser = new Shelf(
  () => localStorage,
  () => "perceptron-lab ",
);
