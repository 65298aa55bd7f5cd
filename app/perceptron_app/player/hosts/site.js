// The entry on the static site. It shows a preview at once, and then starts Python.

import { Client } from "../session/client.js";
import { inThisBrowser } from "../session/storage.js";
import { t } from "../text.js";
import { button } from "../ui/dom.js";
import { Previews } from "./site-preview.js";
import { Python } from "./site-python.js";

/** @typedef {import("./site-python.js").Loader} Loader */

class Site {
  /** @param {Loader} loader @param {Previews} previews */
  constructor(loader, previews) {
    this.previews = previews;
    /** @type {Client} */
    this.client = new Client({
      post: (batch) => this.python.post(batch),
      stop: () => this.python.stop(),
      retry: () => this.python.start(),
      answerAtOnce: (edit) => this.previewAfter(edit),
      translate: () => this.translate(),
      ownsPage: true,
      runsCode: true,
    });
    /** @type {Python} */
    this.python = new Python(this.client, loader);
    // Not sooner, so that it finds the files in the browser's cache instead of racing for them.
    this.python.onAnswer = () => {
      this.python.onAnswer = () => {};
      navigator.serviceWorker?.register("offline.js").catch(() => {});
    };
  }

  /** @param {[Message, import("../model.js").Model]} preview */
  show(preview) {
    this.client.state.preview(...preview);
    this.client.address?.follow([]);
  }

  /** Until there is anything to lose, a menu or the welcome can go to a scene that was built in.
   * Returns whether it did. @param {Edit} edit */
  previewAfter(edit) {
    const { message, waiting, shown } = this.client.state;
    const isUntouched = message && !message.session && !waiting.length && shown?.model.ran;
    if (!isUntouched || edit.kind !== "control") return false;
    const preview = this.previews.after(edit, message);
    if (preview) this.show(preview);
    return Boolean(preview);
  }

  translate() {
    document.title = t("Perceptron Lab");
    const toggle = button(t("Light or dark"), () => this.turnSchemeOver(), "theme");
    this.client.sidebar?.foot.replaceChildren(toggle);
  }

  turnSchemeOver() {
    const scheme = this.client.holder.dataset.theme === "dark" ? "light" : "dark";
    document.body.dataset.scheme = scheme;
    inThisBrowser.set("scheme", scheme);
    this.client.player?.restyle();
  }
}

/** @param {HTMLElement} main @param {Loader} loader
 * @param {ArrayBuffer} previews what hosts/site/build.py wrote */
export async function start(main, loader, previews) {
  const scheme = inThisBrowser.get("scheme");
  if (scheme) document.body.dataset.scheme = scheme;
  const site = new Site(loader, new Previews(previews));
  const { client } = site;
  const { query, ids } = /** @type {import("../session/address.js").Address} */ (client.address)
    .written;
  const preview = await site.previews.opening(query, [...ids]);
  main.replaceChildren(client.holder);
  site.show(preview);
  const systemScheme = matchMedia("(prefers-color-scheme: dark)");
  systemScheme.addEventListener("change", () => client.player?.restyle());
  // After the first picture has been painted, which Python's download must not hold up.
  setTimeout(() => site.python.start());
}
