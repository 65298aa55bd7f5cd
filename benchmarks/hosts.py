"""The static site and the notebook, beside the Streamlit page."""

import gzip
import json
import tempfile
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, Route

from benchmarks import browsing
from benchmarks.browsing import PATIENCE, SMALL, STAGE, new_page, noisy_link, opened
from benchmarks.harness import Server, chromium, jupyter_server, site_server
from benchmarks.report import Row

_OPENING = "?preset=schoolyard"
_CELL = """from perceptron_app import show
from perceptron_app.scene.links import read_link
points = read_link("{link}").scene.points
lab = show(points.X, points.y, max_updates={updates})"""


def _cold(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds until the first picture, and until a click made then has been trained on."""
    page = new_page(browser)
    began = time.perf_counter()
    page.goto(url, wait_until="commit")
    points = browsing.drawn(page).evaluate(f"{STAGE}.dataset.points")
    picture = time.perf_counter() - began
    browsing.click(page)
    page.wait_for_function(f"{STAGE}.dataset.points > {points}", timeout=PATIENCE)
    ready = time.perf_counter() - began
    page.close()
    return picture, ready


def _without_late_files(route: Route) -> None:
    response = route.fetch()
    route.fulfill(response=response, body=response.text() + "askedForLateFiles = true;")


def megabytes_until_ready(browser: Browser, url: str) -> float:
    """All that a first visit must fetch before Python answers, from a host that uses gzip."""
    page, asked = new_page(browser), []
    # These two fetch the rest of the site once Python has answered.
    page.context.route("**/worker.js", _without_late_files)
    page.context.route("**/offline.js", lambda route: route.abort())
    page.context.on("requestfinished", lambda request: asked.append(request.url))
    opened(page, url)
    bodies = [page.request.get(address).body() for address in {*asked} if "blob:" not in address]
    page.close()
    return sum(len(gzip.compress(body, 6)) for body in bodies) / 1e6


def _click_row(host: str, page: Page, lab: Server, link: str, target: str = "") -> Row:
    ours = browsing.click_time(page, "points")
    theirs = browsing.click_time(opened(page, f"{lab.url}?{link}"), "points")
    measured = f"{ours:.0f} ms; Streamlit page {theirs:.0f} ms"
    return Row(f"{host}, click to retrained, small", measured, ours / theirs, target)


def measure_site(seed: int) -> Iterator[Row]:
    with site_server() as site, Server() as lab, chromium() as browser:
        sent = browsing.loads(browser, lab.url + _OPENING)[0].megabytes  # which also warms it up
        size = megabytes_until_ready(browser, site.url)
        measured = f"{size:.2f} MB; Streamlit page {sent:.2f} MB"
        yield Row("Site, fetched before Python is ready", measured, size / sent, "≤ 9 MB")
        runs = [
            (*_cold(browser, site.url + _OPENING), _cold(browser, lab.url + _OPENING)[0])
            for _ in range(3)
        ]
        picture, ready, theirs = map(median, zip(*runs, strict=True))
        for name, ours, most in (("first picture", picture, 0.5), ("ready to retrain", ready, 1.5)):
            measured = f"{ours:.2f} s; Streamlit page's first picture {theirs:.2f} s"
            yield Row(f"Site, {name}", measured, ours / theirs, f"≤ {most}×")
        link = noisy_link(*SMALL, seed)
        page = opened(new_page(browser), f"{site.url}?{link}")
        yield _click_row("Site", page, lab, link, "≤ 1.5×")


def measure_notebook(seed: int) -> Iterator[Row]:
    if not find_spec("jupyterlab"):
        yield Row("Notebook", "not measured: it needs jupyterlab")
        return
    link = noisy_link(*SMALL, seed)
    source = _CELL.format(link=link, updates=SMALL[1])
    cell = {"cell_type": "code", "source": source, "execution_count": None}
    notebook = {
        "cells": [{**cell, "metadata": {}, "outputs": []}],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    with (
        tempfile.TemporaryDirectory() as root,
        jupyter_server(Path(root)) as jupyter,
        Server() as lab,
        chromium() as browser,
    ):
        Path(root, "lab.ipynb").write_text(json.dumps(notebook))
        page = new_page(browser)
        page.goto(f"{jupyter.url}doc/tree/lab.ipynb?token=test")
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus"
        page.wait_for_function(f"{kernel} == 'idle'", timeout=PATIENCE)
        began = time.perf_counter()
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        browsing.drawn(page)
        yield Row("Notebook, first `show` to its picture", f"{time.perf_counter() - began:.2f} s")
        page.get_by_test_id("stage").evaluate("(stage) => stage.scrollIntoView()")
        yield _click_row("Notebook", page, lab, link)
