"""The heaviest use of the static site: each lens on a long run, and a big table."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import psutil
from playwright.sync_api import Browser, Page

from benchmarks import browsing
from benchmarks.browsing import PATIENCE, STAGE, new_page, opened
from benchmarks.harness import chromium, site_server
from benchmarks.report import Row
from benchmarks.training import sample
from perceptron_app.lenses import LENSES
from perceptron_app.scene.files import Saved, write_scene
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_app.tables import write_points

POINTS, UPDATES = 50_000, 100_000


def _upload(page: Page, name: str, content: bytes) -> None:
    page.get_by_role("button", name="Use your own data…").click()
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def _seconds(page: Page, act: Callable[[], None], done: str) -> float:
    """From an action until `done` holds and the frame that shows it has been drawn."""
    began = time.perf_counter()
    act()
    page.wait_for_function(done, timeout=PATIENCE)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return time.perf_counter() - began


def _lenses(page: Page, seed: int) -> Iterator[Row]:
    X, y = sample(seed, POINTS - 1, 2, flipped=0.1)
    scene = Scene(Points.of(X, y)).with_settings(max_updates=UPDATES)
    _upload(page, "scene.json", write_scene(Saved(scene)))
    page.wait_for_function(f"{STAGE}.dataset.updates == {UPDATES}", timeout=PATIENCE)
    run = _seconds(page, partial(browsing.click, page), f"{STAGE}.dataset.points == {POINTS}")
    yield Row(f"A click that retrains: {POINTS:,} points, {UPDATES:,} updates", f"{run:.2f} s")
    for name, lens in reversed(LENSES.items()):  # the first is open now
        tab = page.get_by_role("tab", name=lens.title, exact=True)
        is_open = f"document.querySelector('[data-testid=lens]').dataset.lens == '{name}'"
        seconds = _seconds(page, tab.click, is_open)
        yield Row(f"Opening {lens.title}", f"{seconds:.2f} s", seconds / run, "≤ 2×, or 1 s")


def _tab_megabytes(browser: Browser) -> float:
    """Resident memory of the browser's largest renderer, which holds the page and its Python."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = (psutil.Process(each["id"]) for each in processes if each["type"] == "renderer")
    return float(max(renderer.memory_info().rss for renderer in renderers) / 1e6)


def _big_table(browser: Browser, page: Page, seed: int) -> Row:
    X, y = sample(seed, POINTS, 20, flipped=0.1, decimals=7)
    table = write_points(X, y.astype(np.int8), [""] * 20, ("", ""))
    before = peak = _tab_megabytes(browser)
    began = time.perf_counter()
    _upload(page, "table.csv", table)
    page.get_by_role("button", name="Use this data").click(timeout=PATIENCE)
    while page.evaluate(f"{STAGE}.dataset.points") != str(POINTS):
        if time.perf_counter() - began > PATIENCE / 1000:
            raise RuntimeError("The table did not open.")
        page.wait_for_timeout(100)
        peak = max(peak, _tab_megabytes(browser))
    seconds = time.perf_counter() - began
    measured = f"{seconds:.1f} s; the tab grows from {before:.0f} to {peak:.0f} MB"
    return Row(f"Importing a table of {len(table) / 1e6:.0f} MB", measured, None, "≤ 450 MB")


def measure(seed: int) -> Iterator[Row]:
    with site_server() as site, chromium() as browser:
        page = opened(new_page(browser), f"{site.url}?preset=book")
        yield from _lenses(page, seed)
        page.close()
        yield _big_table(browser, opened(new_page(browser), f"{site.url}?preset=book"), seed)
