// The only JavaScript that reaches into Streamlit's page. If that changes, the player no longer
// says that it is offline or busy, follows a change of theme at once or translates the ⋮ menu.

import { t } from "../text.js";

/** A shorter run goes unmentioned, such as the look at a --learner file every second. */
const BRIEF_RUN_MS = 150;

function translateMenu() {
  const menu = document.querySelector("[data-testid=stMainMenuList]");
  if (!menu) return;
  /** @type {Record<string, string>} */
  const words = {
    System: t("System"),
    Light: t("Light"),
    Dark: t("Dark"),
    Print: t("Print"),
    "Record screen": t("Record screen"),
  };
  const texts = document.createTreeWalker(menu, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode())
    text.nodeValue = words[text.nodeValue ?? ""] ?? text.nodeValue;
}

/** The player says that it is offline and keeps working, so Streamlit's dialog must not block it. */
function closeConnectionDialog() {
  const close = document.querySelector("[data-testid=stDialog] [aria-label=Close]");
  if (close instanceof HTMLElement) close.click();
}

/** @param {import("../session/state.js").PageState} state @param {() => void} onTheme */
export function watchPage(state, onTheme) {
  const app = document.querySelector("[data-test-connection-state]");
  if (!(app instanceof HTMLElement)) return;
  /** @param {string} attribute @param {() => void} onChange */
  const watch = (attribute, onChange) =>
    new MutationObserver(onChange).observe(app, { attributeFilter: [attribute] });

  watch("class", onTheme);
  let busyTimer = 0;
  watch("data-test-script-state", () => {
    clearTimeout(busyTimer);
    if (app.dataset.testScriptState !== "running") state.report({ hostBusy: false });
    else busyTimer = setTimeout(() => state.report({ hostBusy: true }), BRIEF_RUN_MS);
  });
  watch("data-test-connection-state", () => {
    const online = app.dataset.testConnectionState === "CONNECTED";
    if (online === state.outbox.online) return;
    // A restarted server ignores edits until it has run the whole page, which this asks for.
    if (online) dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
    state.connect(online);
  });
  new MutationObserver(() => {
    if (state.phase === "offline") closeConnectionDialog();
  }).observe(document.body, { childList: true });
  addEventListener("focusin", translateMenu);
}
