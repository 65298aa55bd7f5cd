// The code that a visitor has typed on the static site. Only this tab keeps it: no link carries it.

import { inThisTab } from "./storage.js";

/** What is in the editor, whether or not it has been run. Null until something is typed. */
export const draft = {
  /** @returns {string | null} */
  get: () => inThisTab.get("draft"),
  /** @param {string | null} source */
  set: (source) => inThisTab.set("draft", source),
};

/** Notes the code that Python has, and whether it is running.
 * @param {Edit[]} answered @param {Message} message */
export function rememberCode(answered, message) {
  const edit = answered.findLast(({ kind }) => kind === "code") ?? inThisTab.get("code");
  if (edit && answered.length) inThisTab.set("code", { ...edit, wasRunning: message.codeRuns });
}

/** Gives a new Python that code, before the edits that wait. @param {import("./outbox.js").Outbox} outbox */
export function restoreCode(outbox) {
  const edit = inThisTab.get("code");
  if (edit?.source) outbox.entries.unshift({ edit });
}
