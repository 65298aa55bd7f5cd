"""Fetches Plotly, Pyodide and wheels for it through npm and pip, once, into the user's cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from perceptron_core import InputError

PYODIDE = "pyodide@314.0.8"
# These two follow from it: see "info" in its pyodide-lock.json.
PYTHON, ABI = "3.14", "2026_0"
_PLATFORM = f"pyemscripten_{ABI}_wasm32"
# Only scatter and bar charts, so it loads in a quarter of the time.
PLOTLY = "plotly.js-basic-dist-min@4.2.0"

Report = Callable[[str], None]


def cached(name: str, key: bytes, fill: Callable[[Path], None]) -> Path:
    """The folder that `fill` made for this key. It appears whole or not at all."""
    root = Path(os.environ.get("PERCEPTRON_LAB_CACHE") or user_cache_path("perceptron-lab", False))
    folder = root.absolute() / f"{name}-{hashlib.sha256(key).hexdigest()[:16]}"
    try:
        if not folder.is_dir():
            root.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix="partial-", dir=folder.parent) as scratch:
                partial = Path(scratch, name)
                partial.mkdir()
                fill(partial)
                partial.rename(folder)
    except OSError as error:
        # Another build may have finished first. Unlike Path's test, this one never raises.
        if not os.path.isdir(folder):  # noqa: PTH112
            raise InputError(
                "Cannot write to the cache in {root}: {reason}. "
                "Set PERCEPTRON_LAB_CACHE to a folder that you can write to.",
                root=root,
                reason=error.strerror,
            ) from None
    return folder


def node_tool(name: str) -> str:
    path = shutil.which(name)  # which also finds npm.cmd on Windows
    if path is None:
        raise InputError(
            "Building the site needs {name}, which was not found. Install Node.js 26 or later.",
            name=name,
        )
    return path


def run(command: Sequence[str | Path], problem: str) -> None:
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", "").strip() or str(error)
        last = "\n".join(f"  {line[:300]}" for line in said.splitlines()[-8:])
        raise InputError("{problem} It said:\n{last}", problem=problem, last=last) from None


def from_npm(package: str, report: Report) -> Path:
    """The folder with the package's files."""

    def fill(folder: Path) -> None:
        report(f"Downloading {package} with npm")
        run(
            [node_tool("npm"), "pack", package, "--pack-destination", folder],
            f"npm could not download {package}. Check the network and npm's settings.",
        )
        (packed,) = folder.iterdir()
        with tarfile.open(packed) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(content.read())
        packed.unlink()

    return cached(package.partition("@")[0], package.encode(), fill)


def wheels(pins: Sequence[str], report: Report) -> list[Path]:
    """Exactly these wheels, without their dependencies, as built for the browser."""

    def fill(folder: Path) -> None:
        if find_spec("pip") is None:
            raise InputError(
                "Building the site needs pip. Add it with: {python} -m ensurepip",
                python=sys.executable,
            )
        report(f"Downloading {', '.join(pins)} with pip")
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        run(
            [*pip, "--python-version", PYTHON, "--platform", _PLATFORM, "--dest", folder, *pins],
            f"pip could not download {', '.join(pins)}. Check the network and pip's settings.",
        )

    folder = cached("wheels", " ".join([_PLATFORM, PYTHON, *pins]).encode(), fill)
    return sorted(folder.glob("*.whl"), key=lambda wheel: wheel.name)
