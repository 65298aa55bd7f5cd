// What the static site can show before Python is up: a run made when it was built, or the points.

import { Model } from "../model.js";
import { fromBase64, unpack } from "../session/bytes.js";
import { recall } from "../session/scenes.js";
import { subscript, t, useLanguage } from "../text.js";

/** @typedef {import("../session/scenes.js").Rows} Rows */
/** @typedef {[Message, Model]} Prepared */

/** Link keys that change nothing in the payload. */
const VIEW_KEYS = ["v", "lang", "step", "visit", "present", "panels", "embed"];
/** Link keys with which a preset's usual points are not the ones on the stage. */
const OTHER_POINTS_KEYS = ["size", "amount", "draw", "points", "exercise", "holdout"];
const PANELS = ["all", "lens", "stage", "welcome"];

/** @param {string} token a link's `points` @returns {Promise<Rows>} */
async function unpackPoints(token) {
  const packed = new Blob([fromBase64(token.replaceAll("-", "+").replaceAll("_", "/"))]);
  const text = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const { features, classes, points, labels } = await new Response(text).json();
  const X = Float64Array.from(points.flat());
  const y = Int8Array.from(labels);
  if (X.length !== y.length * features.length || !X.every(Number.isFinite)) throw new TypeError();
  return { X, y, features: features.map(String), classes };
}

/** The link's own training points, if the page can tell them. Python says later if they are damaged.
 * @param {URLSearchParams} keys @returns {Promise<Rows | null>} */
async function ownPoints(keys) {
  const token = keys.get("points");
  if (keys.has("holdout")) return null;
  if (token) return unpackPoints(token).catch(() => null);
  const kept = keys.has("lesson") ? undefined : await recall(keys.get("local"));
  return kept && !kept.header.tested ? kept.points : null;
}

/** Takes out all that only the link's own run could say. @param {Payload} payload */
function dropRun(payload) {
  payload.run = null;
  payload.lenses = {};
  Object.assign(payload.verdict, {
    tone: "open",
    title: t("Getting ready"),
    detail: t("The run follows once Python is up."),
    canGoOn: false,
    scaleHint: null,
    bound: null,
    boundText: "",
    parts: "",
  });
}

/** The name under which this link's preview would have been built. @param {URLSearchParams} keys */
function nameOf(keys) {
  const sceneKeys = [...keys].filter(([key]) => !VIEW_KEYS.includes(key));
  const pairs = sceneKeys.map((pair) => pair.join("=")).filter((pair) => pair !== "card=1");
  // An address that names no scene opens the welcome, but with a step it opens the book's example.
  return pairs.join("&") || (keys.has("step") ? "preset=book" : "");
}

export class Previews {
  /** @param {ArrayBuffer} packed what hosts/site/build.py wrote */
  constructor(packed) {
    /** A packed message for each of some links. @type {Record<string, Uint8Array>} */
    this.messages = unpack(new Uint8Array(packed));
  }

  /** For the address at which the page opens.
   * @param {string} query @param {number[]} ids that the points had before a reload
   * @returns {Promise<Prepared>} */
  async opening(query, ids) {
    const [message, payload] = this.withRun(query) ?? (await this.withoutRun(query));
    const idsFit = ids.length === payload.points.y.length;
    return [message, new Model(payload, idsFit ? Float64Array.from(ids) : undefined)];
  }

  /** For what a control leads to, if that was built in.
   * @param {SentUseControl} edit @param {Message} message on show @returns {Prepared | null} */
  after({ name, value }, message) {
    let link = `${name}=${value}`.replace("activity=lesson:", "lesson=");
    if (message.panels === "welcome" && name === "play") link = "preset=schoolyard";
    if (message.panels === "welcome" && name === "next")
      link = Object.keys(this.messages).find((built) => built.startsWith("lesson=")) ?? link;
    const language = new URLSearchParams(message.address ?? "").get("lang");
    const found = this.messages[link] && this.withRun(language ? `lang=${language}&${link}` : link);
    return found ? [found[0], new Model(found[1])] : null;
  }

  /** @param {string} name @param {URLSearchParams} keys @returns {[Message, Payload]} */
  read(name, keys) {
    /** @type {Message} */
    const message = unpack(this.messages[name]);
    const panels = keys.get("panels") ?? "";
    if (PANELS.includes(panels)) message.panels = /** @type {Message["panels"]} */ (panels);
    message.present = keys.get("present") === "1";
    message.local = null;
    useLanguage(message.language);
    return [message, unpack(/** @type {Uint8Array} */ (message.payload))];
  }

  /** @param {string} query @returns {[Message, Payload] | null} null if its run was not built in */
  withRun(query) {
    const keys = new URLSearchParams(query);
    const name = nameOf(keys);
    if (!this.messages[name]) return null;
    const [message, payload] = this.read(name, keys);
    if (!payload.run) return null;
    const step = keys.get("step") ?? "";
    if (/^\d+$/.test(step)) message.cue.step = Number(step);
    if (!name && keys.has("panels")) message.cue = { ...message.cue, step: null, play: false };
    if (name === "preset=book") keys.set("preset", "book");
    keys.delete("step");
    message.address = String(keys);
    return [message, payload];
  }

  /** @param {string} query @returns {Promise<[Message, Payload]>} */
  async withoutRun(query) {
    const keys = new URLSearchParams(query);
    const own = await ownPoints(keys);
    const preset = `preset=${keys.get("preset")}`;
    const hasPresetsPoints = this.messages[preset] && !OTHER_POINTS_KEYS.some((it) => keys.has(it));
    const [message, payload] = this.read(hasPresetsPoints ? preset : "preset=empty", keys);
    dropRun(payload);
    if (nameOf(keys) !== preset)
      message.controls = message.controls.map((control) => ({ ...control, value: null }));
    if (own) {
      const axes = own.features.map((name, j) => name || `x${subscript(j + 1)}`);
      Object.assign(payload.points, own, { axes });
    }
    message.address = query;
    return [message, payload];
  }
}
