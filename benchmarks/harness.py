"""Starts servers and a browser on this machine, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
LAB = (sys.executable, "-m", "perceptron_app", "--no-browser", "--port")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def streamlit_run(script: str) -> tuple[str, ...]:
    return (
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        "--server.headless=true",
        "--server.port",
    )


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """Runs a command that takes the port as its last argument."""

    def __init__(
        self,
        command: Sequence[str] = LAB,
        base: str = "",
        cwd: Path = ROOT,
        health: str = "_stcore/health",
        **env: str,
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base}"
        self._health = f"{self.url.rstrip('/')}/{health}"
        self._command, self._cwd = [*command, str(self.port)], cwd
        self._env = os.environ | env | ({"STREAMLIT_SERVER_BASE_URL_PATH": base} if base else {})
        self._log = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115

    def start(self) -> None:
        self.process = psutil.Popen(
            self._command, cwd=self._cwd, env=self._env, stdout=self._log, stderr=subprocess.STDOUT
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            with (
                suppress(OSError),
                direct.open(self._health, timeout=5),
            ):
                return
            time.sleep(0.1)
        raise RuntimeError(f"The server did not start:\n{self.output()}")

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in [*self.process.children(recursive=True), self.process]:
                process.kill()
        self.process.wait()

    def output(self) -> str:
        self._log.seek(0)
        return self._log.read()

    def megabytes(self) -> float:
        """Resident memory, with what any workers hold beyond the libraries that all share."""
        total = self.process.memory_info().rss
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):  # an idle worker leaves
                total += child.memory_full_info().uss
        return float(total / 1e6)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._log.close()


def build_site(folder: Path, *options: str) -> Path:
    command = [sys.executable, "-m", "perceptron_app", "site", str(folder), *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder


def static_server(root: Path, base: str = "") -> Server:
    """A plain file server, with no special headers."""
    command = (sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(root))
    return Server(command, base, health="")


@contextmanager
def site_server() -> Iterator[Server]:
    """Builds the site, and serves it."""
    with tempfile.TemporaryDirectory() as root, static_server(build_site(Path(root))) as server:
        yield server


def jupyter_server(folder: Path) -> Server:
    """JupyterLab on a folder, with the token "test". It asks nothing of any other host."""
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--IdentityProvider.token=test", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--port",
    ]
    own = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    return Server(command, "", folder, "api", **own)


@contextmanager
def chromium(*options: str) -> Iterator[Browser]:
    """The system's Chromium or Chrome if there is one, otherwise Playwright's own."""
    installed = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=[*_QUIET, *options])
