"""Stepping, clicking, dragging and loading, beside the slider app."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks import browsing
from benchmarks.browsing import LARGE, SMALL, STAGE, new_page, noisy_link, opened
from benchmarks.harness import Server, chromium, site_server, streamlit_run
from benchmarks.report import Row

VIEWS = ["picture=table", "picture=neuron", "picture=code"]
"""Link keys. A step is timed in each, on both sizes of scene."""
_TITLE = "document.querySelector('.gtitle')?.textContent"


def _step(page: Page, url: str, probe: str) -> float:
    opened(page, url).get_by_role("slider", name="Step").focus()
    return browsing.timed(page, "keydown", probe, lambda: page.keyboard.press("ArrowRight"), 20)[1]


def _loading(browser: Browser, lab: str, slider: str) -> Iterator[Row]:
    rounds = [[browsing.loads(browser, url) for url in (lab, slider)] for _ in range(3)]
    for visit, name in enumerate(("Cold page load", "Revisit")):
        ours, theirs = (
            browsing.Load(*map(median, zip(*(pair[side][visit] for pair in rounds), strict=True)))
            for side in (0, 1)
        )
        measured = "{:.2f} s, {:.2f} MB; slider app {:.2f} s, {:.2f} MB".format(*ours, *theirs)
        yield Row(name, measured, theirs.seconds / ours.seconds)


def _dragging(page: Page, host: str, url: str, seed: int, slider_rate: float) -> Iterator[Row]:
    for name, link, target in (
        ("separable", f"preset=clusters&size=100&amount=1&draw={seed}", "≥ 3×"),
        ("200 updates", noisy_link(*SMALL, seed), "≥ 3×"),
        ("10,000 updates", noisy_link(100, 10_000, seed), "≥ 2×"),
    ):
        ours = browsing.drag_rate(page, url, link)
        measured = f"{ours:.1f} runs a second; slider app {slider_rate:.1f} steps"
        yield Row(
            f"Dragging one of 100 points, {host}, {name}", measured, ours / slider_rate, target
        )


def measure(seed: int) -> Iterator[Row]:
    slider_app = streamlit_run("benchmarks/baseline_app.py")
    with (
        Server() as lab,
        site_server() as site,
        Server(slider_app) as slider,
        chromium() as browser,
    ):
        page, steps = new_page(browser), {}
        for name, size in (("small", SMALL), ("large", LARGE)):
            link = noisy_link(*size, seed)
            theirs = steps[name] = _step(page, f"{slider.url}?{link}", _TITLE)
            for view in VIEWS:
                ours = _step(page, f"{lab.url}?{link}&step=1&{view}", f"{STAGE}.dataset.step")
                measured = f"{ours:.1f} ms; slider app {theirs:.0f} ms"
                yield Row(f"One step, {name}, `{view}`", measured, theirs / ours, "≤ 16.7 ms")
            dot, retrained = (
                browsing.click_time(opened(page, f"{lab.url}?{link}"), until)
                for until in ("dots", "points")
            )
            measured = f"{dot:.0f} ms to the dot, {retrained:.0f} ms to retrained"
            yield Row(f"A click, {name}", measured, theirs / retrained)
        for host, url in (("server", lab.url), ("site", site.url)):
            yield from _dragging(page, host, url, seed, 1000 / steps["small"])
        page.close()
        link = noisy_link(*SMALL, seed)
        yield from _loading(browser, f"{lab.url}?{link}", f"{slider.url}?{link}")
