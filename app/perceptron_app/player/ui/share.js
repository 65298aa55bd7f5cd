// The Share dialog. Python makes the link and the files when asked; pictures are drawn here.

import { range } from "../lists.js";
import { t } from "../text.js";
import { button, el, openDialog, write } from "./dom.js";

const MOST_FRAMES = 60;
const USUAL = ["results", "scene", "csv", "html"]; // the first two on offer join the picture

/** @param {{ file: string, content: Loose } | undefined} made */
export function save(made) {
  if (!made) return;
  const { file: name, content } = made;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} link @param {HTMLElement} status */
function linkRow(link, status) {
  const field = el("input", {
    class: "pl-input",
    readonly: "",
    value: link,
    "aria-label": t("Link"),
  });
  const copy = button(t("Copy link"), () => {
    field.select();
    // navigator.clipboard does not exist on a classroom's plain http.
    write(status, document.execCommand("copy") ? t("Copied.") : t("Press Ctrl+C to copy."));
  });
  copy.classList.add("pl-primary");
  return el("div", "pl-link", field, copy);
}

/** @param {import("../player.js").Player} player @param {Server} server */
export async function openShare({ root, timeline, stage }, server) {
  timeline.pause();
  const { step, updates } = timeline;
  const waiting = el("progress", { "aria-label": t("Working…") });
  const dialog = openDialog(root, t("Share"), waiting);
  /** @type {Shared | undefined} */
  const reply = await server.ask({ kind: "share", page: server.page, step });
  if (!reply) return dialog.close();
  const status = el("p", { role: "status" });
  const progress = el("progress", { hidden: "", "aria-label": t("Working…") });
  const downloads = el("fieldset", "pl-downloads", el("legend", {}, t("Download")));

  async function drawFrames() {
    const length = Math.min(updates + 1, MOST_FRAMES);
    const frames = [];
    for (const i of range(length)) {
      progress.value = i / length;
      const at = Math.round((i * updates) / Math.max(length - 1, 1));
      frames.push((await stage.picture(at, "frame")).split(",")[1]);
      await new Promise((resume) => setTimeout(resume));
    }
    progress.removeAttribute("value");
    return frames;
  }

  /** @param {string} title @param {() => Promise<{ file: string, content: Loose } | undefined>} make */
  const download = (title, make) =>
    button(title, async () => {
      progress.hidden = false;
      const made = await make()
        .catch(() => undefined)
        .finally(() => {
          progress.hidden = true;
        });
      save(made);
      write(
        status,
        made ? t("Saved {file}.", { file: made.file }) : t("That did not work. Try again."),
      );
    });

  /** @param {"png" | "svg"} format */
  const picture = (format) => async () => ({
    file: `perceptron.${format}`,
    content: await (await fetch(await stage.picture(step, format))).blob(),
  });
  const more = el("div", "pl-downloads", download(t("Picture (SVG)"), picture("svg")));
  const usual = USUAL.filter((name) => reply.downloads.some((it) => it.name === name)).slice(0, 2);
  downloads.append(download(t("Picture (PNG)"), picture("png")));
  for (const { name, title } of reply.downloads) {
    /** @returns {Promise<SavedFile | undefined>} */
    const make = async () =>
      server.ask({ kind: "export", name, step, frames: name === "gif" ? await drawFrames() : [] });
    (usual.includes(name) ? downloads : more).append(download(title, make));
  }
  downloads.append(el("details", {}, el("summary", {}, t("More formats")), more));
  const code = reply.qr ? [el("img", { src: reply.qr, alt: t("QR code of the link") })] : [];
  const link = reply.link ? [linkRow(reply.link, status)] : [];
  const columns = el("div", "pl-share", ...code, downloads);
  waiting.replaceWith(...link, el("p", {}, reply.note), columns, progress, status);
}
