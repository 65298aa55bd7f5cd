// Keyboard shortcuts, and the help that lists them.

import { t } from "../text.js";
import { clickBack, clickForward } from "./clicker.js";
import { el, openDialog } from "./dom.js";
import { glossaryList } from "./glossary.js";

const OVERLAYS = "dialog, [role=dialog], [role=listbox], [role=menu]";
const TYPING = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select";
const PRESSABLE = "button, summary, a, input[type=checkbox]";
const KEEPS_FOCUS =
  "select, [role=combobox][aria-expanded=false], summary, button, [type=checkbox], [type=radio]";
const TIMELINE_KEYS = [" ", "ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown"];

/** @param {Document | HTMLElement} keyboard where key presses are ours
 * @param {import("../player.js").Player} player @param {AbortSignal} signal */
export function listenForKeys(keyboard, player, signal) {
  let pointed = false;
  /** A menu or checkbox that was used with the mouse has had its turn. @param {Loose} event */
  const reclaim = (event) => {
    pointed &&= event.key !== "Tab";
    const { target } = event;
    const spent = pointed && target.matches(KEEPS_FOCUS) && !target.closest(OVERLAYS);
    if (!spent || target.matches("[role=tab]") || !TIMELINE_KEYS.includes(event.key)) return;
    event.stopPropagation();
    handleKey(event, player, player.root);
  };
  const point = () => {
    pointed = true;
  };
  keyboard.addEventListener("pointerdown", point, { signal, capture: true });
  keyboard.addEventListener("keydown", reclaim, { signal, capture: true });
  keyboard.addEventListener(
    "keydown",
    (/** @type {Loose} */ event) => handleKey(event, player, event.target),
    { signal },
  );
}

/** @param {KeyboardEvent} event @param {import("../player.js").Player} player @param {Element} target */
function handleKey(event, player, target) {
  const { timeline, server, root } = player;
  if (event.altKey || target.closest(OVERLAYS)) return;
  const elsewhere = !root.contains(target) && target.matches("input, [role=slider]");
  const busy = target.matches(TYPING) || elsewhere;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toLowerCase();
  // A presentation clicker sends these, and must work wherever the focus was left.
  /** @type {Record<string, (() => void) | undefined>} */
  const always = { pagedown: () => clickForward(player), pageup: () => clickBack(player) };
  /** @type {typeof always} */
  const unlessTyping = {
    arrowright: () => timeline.nudge(1),
    arrowleft: () => timeline.nudge(-1),
    home: () => timeline.seek(0),
    end: () => timeline.seek(Infinity),
    " ": target.matches(PRESSABLE) ? undefined : () => timeline.toggle(),
    "?": () => showHelp(root),
    "Ctrl+z": () => server?.send({ kind: event.shiftKey ? "redo" : "undo" }),
    "Ctrl+y": () => server?.send({ kind: "redo" }),
  };
  const action = always[key] ?? (busy ? undefined : unlessTyping[key]);
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {HTMLElement} root */
export function showHelp(root) {
  const rows = [
    ["← →", t("One step back or forward")],
    ["PageUp, PageDown", t("The same, and on through a lesson's cards")],
    [t("Space"), t("Play or pause")],
    ["Home, End", t("First or last step")],
    ["Ctrl+Z, Ctrl+Y", t("Undo, redo")],
    [t("Right-click, Shift+click"), t("Add a point of the other class")],
    [t("Drag"), t("Move a point, or pan the plot")],
    [t("Wheel"), t("Zoom")],
    [t("Points tab"), t("Add, move, flip and erase by keyboard")],
  ];
  const items = rows.flatMap(([keys, effect]) => [el("dt", {}, keys), el("dd", {}, effect)]);
  const shortcuts = el("details", {}, el("summary", {}, t("Shortcuts")), el("dl", {}, ...items));
  const note = el("p", "pl-small", t("The symbols are those of Li Hang's book."));
  openDialog(root, t("Glossary and shortcuts"), shortcuts, glossaryList(), note);
}
