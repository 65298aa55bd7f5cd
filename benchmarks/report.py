"""The results table, its place in the doc, and timing."""

import os
import platform
import re
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.harness import chromium

HEADER = "| Work | Measured | Ratio | Target |\n|---|---|---|---|"


class Row(NamedTuple):
    work: str
    measured: str
    ratio: float | None = None
    target: str = ""

    def __str__(self) -> str:
        ratio = "" if self.ratio is None else f"{self.ratio:.{2 if self.ratio < 10 else 0}f}×"
        return f"| {self.work} | {self.measured} | {ratio} | {self.target} |"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.processor()


def conditions(seed: int) -> str:
    with chromium() as browser:
        browser_version = browser.version.partition(".")[0]
    libraries = (f"{name} {version(name)}" for name in ("NumPy", "Streamlit", "scikit-learn"))
    return (
        f"Measured with seed {seed} on {os.process_cpu_count()} cores ({_processor()}), "
        f"under {platform.system()},\nwith Python {platform.python_version()}, "
        f"{', '.join(libraries)} and headless Chromium {browser_version}."
    )


def put_into(doc: Path, name: str, text: str) -> None:
    """Replaces what stands between the doc's two comments with this name."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, rest = doc.read_text("utf-8").split(start)
    _, after = rest.split(end)
    doc.write_text(f"{before}{start}\n\n{text}\n\n{end}{after}", "utf-8")


def milliseconds(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """The median time of each. They take turns, so that a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, taken in zip(works, times, strict=True):
            began = time.perf_counter()
            work()
            taken.append(time.perf_counter() - began)
    return [1000 * median(taken) for taken in times]
