// The entry for an exported page: one finished run, its lenses, and no Python.

import { Model } from "../model.js";
import { Player } from "../player.js";
import { fromBase64, unpack } from "../session/bytes.js";
import { PageState } from "../session/state.js";
import { useLanguage } from "../text.js";
import { addStyles, el } from "../ui/dom.js";

/** @param {HTMLElement} parent @param {string} packed what exports/replay.py wrote, in base64 */
export function replay(parent, packed) {
  /** @type {[ViewState, Uint8Array]} */
  const [view, payload] = unpack(fromBase64(packed));
  useLanguage(view.language);
  addStyles();
  /** @type {Player | undefined} */
  let player;
  const draw = () => player?.draw(state.takeNews());
  const state = new PageState(() => {}, draw);
  state.show(view, new Model(unpack(payload)));
  player = new Player(state, null, document);
  parent.append(el("div", "pl-holder", player.root));
  draw();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
}
