// The little that the player needs from Streamlit's page.

/** @param {(online: boolean) => void} onConnection @param {() => void} onTheme */
export function watchPage(onConnection, onTheme) {
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-test-connection-state]"));
  let online = true;
  const check = () => {
    const now = app.dataset.testConnectionState === "CONNECTED";
    if (now !== online) onConnection(now);
    online = now;
  };
  new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
  new MutationObserver(onTheme).observe(app, { attributeFilter: ["class"] });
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
