// The entry in a notebook, where an anywidget's custom messages carry the edits.

import { Client } from "../session/client.js";
import { t } from "../text.js";

/** Jupyter closes the kernel's socket on a message over 10 MiB, so a batch goes in parts. */
const PART_BYTES = 2 ** 20;

/** @param {DataView} data */
const bytesOf = (data) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

/** Runs Plotly's script without touching the page's globals, where another Plotly may be.
 * @param {Uint8Array} script */
function plotlyFrom(script) {
  const module = { exports: {} };
  const other = /** @type {Loose} */ (window).Plotly;
  new Function("module", "define", new TextDecoder().decode(script))(module);
  Object.assign(window, { Plotly: other });
  return module.exports;
}

/** @param {{ model: Loose, el: HTMLElement }} widget @param {(plotly: Loose) => void} usePlotly */
export function render({ model, el }, usePlotly) {
  /** One lab may be displayed in several places, and each has a name. */
  const view = Math.random().toString(36).slice(2);
  /** @param {string} says @param {ArrayBuffer[]} [buffers] */
  const say = (says, more = {}, buffers = []) =>
    model.send({ view, says, ...more }, undefined, buffers);
  const page = /** @type {Loose} */ (window);

  /** @param {Batch} batch */
  function post(batch) {
    const bytes = new TextEncoder().encode(JSON.stringify(batch));
    for (let start = 0; start < bytes.length; start += PART_BYTES) {
      const part = bytes.slice(start, start + PART_BYTES);
      say("batch", { last: start + PART_BYTES >= bytes.length }, [part.buffer]);
    }
  }

  function greet() {
    usePlotly(page.perceptronLabPlotly);
    say("hello", { language: navigator.language });
  }

  /** @param {{ view: string, says: string }} content @param {DataView[]} buffers */
  function listen(content, [data]) {
    if (content.view !== view) return;
    if (content.says === "message") return client.receive(bytesOf(data));
    page.perceptronLabPlotly ??= plotlyFrom(bytesOf(data));
    greet();
  }

  const client = new Client({ post, ownsPage: false, styleRoot: el });
  const { holder } = client;
  // The notebook's own shortcuts, such as A for a new cell, should not fire from inside the lab.
  holder.dataset.lmSuppressShortcuts = "true";
  holder.dataset.jpSuppressContextMenu = "";
  holder.dataset.waiting = t("Waiting for the kernel…");
  holder.classList.add("pl-notebook");
  holder.tabIndex = -1;
  el.append(holder);
  const themes = new MutationObserver(() => client.player?.restyle());
  themes.observe(document.body, { attributes: true });
  model.on("msg:custom", listen);
  if (page.perceptronLabPlotly) greet();
  else say("no Plotly");
  return () => {
    themes.disconnect();
    model.off("msg:custom", listen);
    client.player?.destroy();
    say("goodbye");
  };
}
