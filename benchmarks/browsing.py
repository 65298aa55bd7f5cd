"""Opens the lab in Chromium, and times gestures from inside the page."""

import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page

from perceptron_app.scene.links import read_link

SMALL, LARGE = (100, 200), (5_000, 10_000)  # points and updates
STAGE = "document.querySelector('[data-testid=stage]')"
PATIENCE = 120_000

# From the input event until `probe` has a new value, and on to the end of the frame that shows it.
_WATCH = """([event, probe]) => {
  const read = new Function(`return ${probe}`), before = read();
  window.timing = new Promise((done, fail) => {
    let began;
    setTimeout(() => fail(new Error(`${probe} stayed at ${before}`)), 60000);
    addEventListener(event, (e) => { began = e.timeStamp; }, { capture: true, once: true });
    const watcher = new MutationObserver(() => {
      if (!read() || read() === before) return;
      watcher.disconnect();
      const drawn = performance.now() - began, after = new MessageChannel();
      after.port1.onmessage = () => done([drawn, performance.now() - began]);
      requestAnimationFrame(() => after.port2.postMessage(0));
    });
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    watcher.observe(document.body, everything);
  });
}"""
_PIXELS = f"""([x, y]) => {{
  const graph = {STAGE}.querySelector('.js-plotly-plot'), {{ xaxis, yaxis }} = graph._fullLayout;
  const {{ left, top }} = graph.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}}"""
# Circles the held pointer, a move in each frame, and counts the new runs drawn per second.
_CIRCLE = f"""([x, y]) => new Promise((done) => {{
  const target = document.elementFromPoint(x, y);
  let began, angle = 0, runs = 0;
  new MutationObserver(() => runs++).observe({STAGE}, {{ attributeFilter: ['data-updates'] }});
  const tick = (now) => {{
    began ??= now;
    angle += 0.5;
    const at = {{ clientX: x + 25 * Math.cos(angle), clientY: y + 25 * Math.sin(angle) }};
    target.dispatchEvent(new PointerEvent('pointermove', {{ ...at, bubbles: true }}));
    if (now - began < 3000) requestAnimationFrame(tick); else done(runs * 1000 / (now - began));
  }};
  requestAnimationFrame(tick);
}})"""


def noisy_link(size: int, updates: int, seed: int) -> str:
    return f"preset=noisy&size={size}&draw={seed}&max_updates={updates}"


def new_page(browser: Browser) -> Page:
    # Reduced motion, so that a step is timed to the line's final place and not to a glide's start.
    return browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")


def drawn(page: Page) -> Page:
    plot = "[data-testid=stage][data-step], .scatterlayer .trace"
    page.wait_for_function(f"document.querySelector('{plot}')", timeout=PATIENCE)
    return page


def opened(page: Page, url: str) -> Page:
    """Once Python has answered. A link that it refuses would time some other scene."""
    page.goto(url)
    text = "document.querySelector('[data-testid=%s]')?.textContent"
    drawn(page).wait_for_function("!" + text % "status", timeout=PATIENCE)
    if notice := page.evaluate(text % "notice"):
        raise RuntimeError(f"{url}: {notice}")
    return page


def timed(page: Page, event: str, probe: str, act: Callable[[], None], count: int) -> list[float]:
    """Median milliseconds until drawn, and until that frame ends."""
    times = []
    page.wait_for_timeout(500)
    for _ in range(count):
        page.evaluate(_WATCH, [event, probe])
        act()
        times.append(page.evaluate("window.timing"))
        page.wait_for_timeout(random.uniform(80, 120))
    return [median(column) for column in zip(*times, strict=True)]


def click(page: Page, share: float = 0.5) -> None:
    """Adds a point, this far across the middle of the stage."""
    box = page.get_by_test_id("stage").bounding_box()
    assert box
    across, down = 0.3 + 0.4 * share, random.uniform(0.3, 0.7)
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def click_time(page: Page, until: str) -> float:
    """Milliseconds until the frame with a new count of "dots", or of trained "points"."""
    shares = iter(np.linspace(0, 1, 15).tolist())  # far enough apart to be no double click
    probe = f"{STAGE}.dataset.{until}"
    return timed(page, "pointerup", probe, lambda: click(page, next(shares)), 15)[1]


def drag_rate(page: Page, lab: str, link: str) -> float:
    """Runs drawn per second, while a point that is deep in its class is dragged in a circle."""
    scene = read_link(link).scene
    assert scene
    X, y = scene.points.X, scene.points.y
    spot = X[np.linalg.norm(X - X[y > 0].mean(axis=0), axis=1).argmin()]
    pixels = opened(page, f"{lab}?{link}").evaluate(_PIXELS, spot.tolist())
    page.wait_for_timeout(500)
    page.mouse.move(*pixels)
    page.mouse.down()
    rate = float(page.evaluate(_CIRCLE, pixels))
    page.mouse.up()
    return rate


class Load(NamedTuple):
    seconds: float
    megabytes: float


def loads(browser: Browser, url: str) -> tuple[Load, Load]:
    """Until the first picture: in a fresh profile, and then again."""
    page, received = new_page(browser), []
    session = page.context.new_cdp_session(page)

    def note(event: dict[str, Any]) -> None:
        received.append(event["encodedDataLength"])

    def load() -> Load:
        received.clear()
        began = time.perf_counter()
        page.goto(url, wait_until="commit")
        drawn(page)
        seconds = time.perf_counter() - began
        page.wait_for_timeout(500)
        page.goto("about:blank")
        return Load(seconds, sum(received) / 1e6)

    session.on("Network.loadingFinished", note)
    session.send("Network.enable")
    both = load(), load()
    page.close()
    return both
