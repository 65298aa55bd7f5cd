// The Share dialog. Python makes the link and the files when asked, but pictures are drawn here.

import { range } from "../lists.js";
import { t } from "../text.js";
import { button, el, openDialog, write } from "./dom.js";

/** @typedef {import("../player.js").Player} Player */
/** @typedef {{ file: string, content: Loose }} Made */

const MOST_FRAMES = 60;
/** The first two of these that are on offer stand beside the picture. The rest are folded away. */
const MOST_WANTED = ["results", "scene", "csv", "html"];

/** @param {Made | undefined} made */
export function save(made) {
  if (!made) return;
  const href = URL.createObjectURL(new Blob([made.content], { type: "application/octet-stream" }));
  el("a", { href, download: made.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} link @param {string} embed @param {HTMLElement} status */
function linkRow(link, embed, status) {
  const field = el("input", { class: "pl-input", readonly: "", "aria-label": t("Link") });
  field.value = link;
  /** @param {string} text */
  const copy = (text) => {
    field.value = text;
    field.select();
    // navigator.clipboard does not exist on a classroom's plain http.
    write(status, document.execCommand("copy") ? t("Copied.") : t("Press Ctrl+C to copy."));
  };
  const copyLink = button(t("Copy link"), () => copy(link));
  const copyEmbed = button(t("Copy embed code"), () => copy(embed));
  copyLink.classList.add("pl-primary");
  return el("div", "pl-link", field, copyLink, copyEmbed);
}

/** Evenly spaced pictures of the run, as PNG in base64.
 * @param {Player} player @param {HTMLProgressElement} progress */
async function drawFrames({ playhead, stage }, progress) {
  const length = Math.min(playhead.end + 1, MOST_FRAMES);
  const frames = [];
  for (const i of range(length)) {
    progress.value = i / length;
    const place = Math.round((i * playhead.end) / Math.max(length - 1, 1));
    const address = await stage.picture(
      playhead.stepAt(place),
      "frame",
      playhead.visits?.at(place),
    );
    frames.push(address.split(",")[1]);
    await new Promise((resume) => setTimeout(resume)); // lets the progress bar be painted
  }
  progress.removeAttribute("value");
  return frames;
}

/** @param {Player} player @param {Server} server @param {Download[]} offered
 * @param {HTMLProgressElement} progress @param {HTMLElement} status */
function downloadButtons(player, server, offered, progress, status) {
  const { playhead, stage } = player;

  /** @param {string} title @param {() => Promise<Made | undefined>} make */
  const download = (title, make) =>
    button(title, async () => {
      progress.hidden = false;
      const made = await make().catch(() => undefined);
      progress.hidden = true;
      save(made);
      if (made) write(status, t("Saved {file}.", { file: made.file }));
      else write(status, t("That did not work. Try again."));
    });

  /** @param {string} title @param {"png" | "svg"} format */
  const picture = (title, format) =>
    download(title, async () => {
      const image = await fetch(await stage.picture(playhead.step, format, playhead.visit));
      return { file: `perceptron.${format}`, content: await image.blob() };
    });

  /** @param {Download} offer */
  const fromPython = ({ name, title }) =>
    download(title, async () => {
      const frames = name === "gif" ? await drawFrames(player, progress) : [];
      return server.ask({ kind: "export", name, frames, ...playhead.position });
    });

  const names = offered.map(({ name }) => name);
  const inSight = MOST_WANTED.filter((name) => names.includes(name)).slice(0, 2);
  const usual = offered.filter(({ name }) => inSight.includes(name));
  const others = offered.filter(({ name }) => !inSight.includes(name));
  const more = el("div", "pl-downloads", picture(t("Picture (SVG)"), "svg"));
  more.append(...others.map(fromPython));
  return el(
    "fieldset",
    "pl-downloads",
    el("legend", {}, t("Download")),
    picture(t("Picture (PNG)"), "png"),
    ...usual.map(fromPython),
    el("details", {}, el("summary", {}, t("More formats")), more),
  );
}

/** Asks again if the step has moved meanwhile, as it does when waiting edits are answered.
 * @param {Player} player @param {Server} server @returns {Promise<Shared | undefined>} */
async function askForLink(player, server) {
  const { playhead, timeline } = player;
  timeline.pause();
  const { place } = playhead;
  const reply = await server.ask({ kind: "share", page: server.page, ...playhead.position });
  timeline.pause();
  return reply && place !== playhead.place ? askForLink(player, server) : reply;
}

/** @param {Player} player @param {Server} server */
export async function openShare(player, server) {
  const waiting = el("progress", { "aria-label": t("Working…") });
  const dialog = openDialog(player.root, t("Share"), waiting);
  const reply = await askForLink(player, server);
  if (!reply) return dialog.close();
  const { link, embed, qr, note, downloads } = reply;
  const status = el("p", { role: "status" });
  const progress = el("progress", { hidden: "", "aria-label": t("Working…") });
  const columns = el(
    "div",
    "pl-share",
    qr ? el("img", { src: qr, alt: t("QR code of the link") }) : "",
    downloadButtons(player, server, downloads, progress, status),
  );
  const row = link && embed ? linkRow(link, embed, status) : "";
  waiting.replaceWith(row, el("p", {}, note), columns, progress, status);
}
