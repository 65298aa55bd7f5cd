// The only JavaScript that reaches into Streamlit's page. If that changes, the player no longer
// says that it is offline or busy, follows a change of theme at once or translates the ⋮ menu.

import { t } from "../text.js";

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
  watch("data-test-script-state", () => {
    state.report({ hostBusy: app.dataset.testScriptState === "running" });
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
