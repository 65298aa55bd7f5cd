// The entry for an exported page: one finished run, its lenses, and no Python.

import { Model } from "../model.js";
import { Player } from "../player.js";
import { fromBase64, unpack } from "../session/bytes.js";
import { useLanguage } from "../text.js";
import { addStyles, el } from "../ui/dom.js";

/** @param {HTMLElement} parent @param {string} packed what exports/replay.py wrote, in base64 */
export function replay(parent, packed) {
  /** @type {[ViewState, Uint8Array]} */
  const [viewState, payload] = unpack(fromBase64(packed));
  const model = new Model(unpack(payload));
  useLanguage(viewState.language);
  addStyles();
  /** @param {string} lens */
  const open = (lens) => player.update(model, { ...(player.viewState ?? viewState), lens });
  const player = new Player(model, viewState.tabs, null, open, document);
  parent.append(el("div", "pl-holder", player.root));
  open(viewState.lens);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
}
