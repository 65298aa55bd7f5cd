// The entry for an exported page: one finished run, every lens, and no server.

import { Model } from "./model.js";
import { Player } from "./player.js";
import { useLanguage } from "./text.js";
import { addStyles } from "./ui/dom.js";
import { unpack } from "./unpack.js";

/** @param {HTMLElement} parent @param {string} packed what exports/replay.py wrote, in base64 */
export function replay(parent, packed) {
  const data = unpack(Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0)));
  const model = new Model(unpack(data.payload));
  useLanguage(data.language);
  addStyles();
  const cue = { serial: 0, step: data.step, play: false };
  /** @param {string} lens */
  const open = (lens) =>
    player.update(model, { lens, frame: 0, cue, present: false, canUndo: false, canRedo: false });
  const player = new Player(model, data.lensList, null, open);
  parent.append(player.root);
  open(data.lens);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
}
