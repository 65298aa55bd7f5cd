// The dialog for a table or a scene file. It holds the file, so a lost connection loses nothing.

import { toBase64 } from "../session/bytes.js";
import { count, t } from "../text.js";
import { Controls } from "./controls.js";
import { button, el, openDialog, write } from "./dom.js";

const PAUSE_MS = 300; // typing and ticking come in bursts, and a big table takes seconds to read

const CLASSES_AND_FEATURES = ["positive", "negative", "features"];
const COLUMNS = ["label", ...CLASSES_AND_FEATURES];
/** The choices that lose their meaning when another is changed. @type {Record<string, string[]>} */
const UNDONE_BY = {
  sheet: ["header", "first", "last", ...COLUMNS],
  encoding: COLUMNS,
  header: ["first", "last", ...COLUMNS],
  label: CLASSES_AND_FEATURES,
};

/** @typedef {Record<string, Control["value"]>} Choices */

/**
 * The choices after one control is used.
 * @param {Choices} before @param {Choices} shown what the controls show, guesses included
 * @param {string} name @param {Control["value"]} value
 * @returns {Choices}
 */
function changed(before, shown, name, value) {
  if (name === "no features") return changed(before, shown, "features", []);
  if (name === "default features") return changed(before, shown, "features", null);
  const choices = { ...before, [name]: value };
  for (const undone of UNDONE_BY[name] ?? []) delete choices[undone];
  // Classes and features are chosen for the label on show, so it must not be guessed anew.
  if (CLASSES_AND_FEATURES.includes(name)) choices.label ??= shown.label ?? null;
  // Choosing the class that is on the other side swaps the two.
  if (choices.positive && choices.positive === choices.negative) {
    const other = name === "positive" ? "negative" : "positive";
    choices[other] = (before[name] ?? shown[name]) || null;
  }
  return choices;
}

/** The sheet as it is, with the part that each row and column plays. @param {Preview} preview */
function sheet({ rows, roles }) {
  const names = { label: t("label"), feature: t("feature"), unused: "" };
  const head = roles.map((role) => el("th", `pl-${role}`, names[role]));
  const body = rows.map(({ line, cells, role }) =>
    el(
      "tr",
      `pl-${role}`,
      el("th", {}, String(line)),
      ...cells.map((cell, j) => el("td", `pl-${roles[j]}`, cell)),
    ),
  );
  return rows.length
    ? [el("table", {}, el("tr", {}, el("th", {}, t("row")), ...head), ...body)]
    : [];
}

/** @param {Control[]} controls @returns {Control[]} */
const leaves = (controls) => controls.flatMap((it) => (it.parts.length ? leaves(it.parts) : [it]));

/** @param {HTMLElement} parent @param {Server} server @param {boolean} test whether the points are to be tested on */
export function openImporter(parent, server, test) {
  if (parent.querySelector("dialog")) return;
  const { fileBytes, rows, features } = perceptronLab.resources.limits;
  /** @type {Blob | null} */
  let file = null;
  /** @type {Choices} */
  let choices = {};
  /** @type {Choices} */
  let shownChoices = {};
  let latestTurn = 0; // the answer to any earlier question is ignored
  let timer = 0;

  const picker = el("input", { type: "file", class: "pl-unseen" });
  const fileName = el("span", "pl-file-name");
  const hint = t("Or paste cells from a spreadsheet");
  const pasted = el("textarea", {
    class: "pl-input",
    placeholder: hint,
    "aria-label": hint,
    wrap: "off",
  });
  const table = el("div", {
    class: "pl-sheet",
    tabindex: 0,
    role: "region",
    "aria-label": t("Preview"),
  });
  const error = el("p", { role: "alert", class: "pl-error" });
  const doubts = el("p", "pl-doubts");
  const summary = el("p", { role: "status", class: "pl-import-summary" });
  const working = el("p", { role: "status" });
  const confirm = button(t("Use this data"), () => ask("use"));
  confirm.classList.add("pl-primary");
  const controls = new Controls((name, value) => {
    choices = changed(choices, shownChoices, name, value);
    if (name === "features") afterPause(() => ask("preview"));
    else ask("preview");
  });

  /** Drops whatever was asked or about to be. */
  function startTurn() {
    clearTimeout(timer);
    confirm.disabled = true;
    return ++latestTurn;
  }

  /** @param {() => void} action */
  function afterPause(action) {
    startTurn();
    timer = setTimeout(action, PAUSE_MS);
  }

  /** @param {Partial<Preview>} shown */
  function show(shown) {
    /** @type {Preview} */
    const preview = {
      state: "no file",
      rows: [],
      roles: [],
      controls: [],
      summary: "",
      doubts: [],
      error: "",
      ...shown,
    };
    shownChoices = Object.fromEntries(leaves(preview.controls).map((it) => [it.name, it.value]));
    table.replaceChildren(...sheet(preview));
    table.hidden = !preview.rows.length;
    controls.show(preview.controls);
    write(error, preview.error);
    write(summary, preview.summary);
    const questions = preview.doubts.join(" ");
    write(doubts, questions && `${questions} ${t("Please check the guess below.")}`);
    write(working, "");
    confirm.disabled = preview.state !== "ready";
  }

  /** @param {"preview" | "use"} wish @param {boolean} [withFile] */
  async function ask(wish, withFile = false) {
    const turn = startTurn();
    write(working, t("Working…"));
    const content = withFile && file ? await toBase64(file).catch(() => null) : null;
    if (turn !== latestTurn) return;
    /** @type {Preview | undefined} */
    const reply = await server.ask({
      kind: "import",
      file: content,
      choices: { ...choices },
      wish,
      test,
    });
    if (turn !== latestTurn) return;
    // A new session lacks the file, so it is sent again.
    const lacksFile = reply?.state === "no file";
    if (reply?.state === "used") dialog.close();
    else if (lacksFile && !withFile) ask(wish, true);
    else if (lacksFile || !reply) show({ error: t("That did not work. Try again.") });
    else show(reply);
  }

  /** @param {Blob | undefined} content @param {string} name */
  function take(content, name) {
    file = content ?? null;
    choices = { standardise: choices.standardise ?? false };
    write(fileName, name);
    startTurn();
    const most = fileBytes / 2 ** 20;
    if (!content) show({});
    else if (content.size <= fileBytes) ask("preview", true);
    else show({ error: t("No file can be over {most} MB.", { most }) });
  }

  picker.addEventListener("change", () => {
    const [chosen] = picker.files ?? [];
    if (chosen) take(chosen, chosen.name);
    picker.value = ""; // so that the same file, mended, can be chosen again
  });
  pasted.addEventListener("input", () => {
    const cells = pasted.value ? new Blob([pasted.value]) : undefined;
    afterPause(() => take(cells, ""));
  });
  const limits = t(
    "CSV, text or Excel, up to {rows} rows and {features} features; or a scene file",
    {
      rows: count(rows),
      features,
    },
  );
  const chooser = el("label", "pl-button", t("Choose a file"), picker);
  const dialog = openDialog(
    parent,
    test ? t("Points to test on") : t("Use your own data"),
    el("div", "pl-source", el("div", {}, chooser, fileName, el("p", "pl-small", limits)), pasted),
    table,
    error,
    doubts,
    summary,
    controls.root,
    el("div", "pl-ends pl-confirm", working, confirm),
  );
  dialog.classList.add("pl-importer");
  dialog.addEventListener("dragover", (event) => event.preventDefault());
  dialog.addEventListener("drop", (event) => {
    const [dropped] = event.dataTransfer?.files ?? [];
    if (!dropped) return;
    event.preventDefault();
    take(dropped, dropped.name);
  });
  dialog.addEventListener("close", () => {
    startTurn();
    if (file) server.ask({ kind: "import", wish: "close" });
  });
  show({});
}
