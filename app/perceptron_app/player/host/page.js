// The little that the player needs from Streamlit's page.

/** @param {(online: boolean) => void} onConnection @param {() => void} onTheme */
export function watchPage(onConnection, onTheme) {
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-test-connection-state]"));
  let online = true;
  const check = () => {
    const now = app.dataset.testConnectionState === "CONNECTED";
    // A restarted server ignores edits until it has run the whole page, which this asks for.
    if (now && !online) dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
    if (now !== online) onConnection(now);
    online = now;
  };
  new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
  new MutationObserver(onTheme).observe(app, { attributeFilter: ["class"] });
  // The player says that it is offline and keeps working, so Streamlit's modal must not block it.
  const dismiss = () => {
    const close = document.querySelector("[data-testid=stDialog] [aria-label=Close]");
    if (!online && close instanceof HTMLElement) close.click();
  };
  new MutationObserver(dismiss).observe(document.body, { childList: true });
}

/** After a click on a lesson's button, Space should play, not press it again. */
export function releaseLessonButtons() {
  addEventListener("click", ({ detail, target }) => {
    const pressed = /** @type {Element} */ (target).closest(".st-key-lesson button");
    if (detail && pressed instanceof HTMLElement) pressed.blur();
  });
}

/** Tells the style sheet how much of the window a lesson card has taken. @param {HTMLElement} holder */
export function fillWindow(holder) {
  const block = /** @type {HTMLElement} */ (
    document.querySelector("[data-testid=stMainBlockContainer]")
  );
  const measure = () => {
    const above = holder.getBoundingClientRect().top - block.getBoundingClientRect().top;
    if (holder.isConnected) holder.style.setProperty("--pl-above", `${Math.ceil(above)}px`);
  };
  measure();
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(block);
}
