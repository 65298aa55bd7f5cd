"""Runs the Streamlit app, safely by default."""

import gc
import logging
import os
import re
import sys
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Timer
from typing import Any
from urllib.parse import urlsplit

import segno
import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from perceptron_app.hosts.streamlit import scripts
from perceptron_app.hosts.streamlit.page import show_page
from perceptron_app.player.assets import PLOTLY_SCRIPT
from perceptron_app.session.classroom import classroom_host, reachable
from perceptron_app.text.typesetting import typeset


class OwnPagesOnly:
    """Refuses sockets opened by other sites' pages.

    Streamlit would refuse them too, but only after asking an outside service for this machine's
    public address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not _may_connect(Headers(scope=scope)):
            return await WebSocketClose(code=1008)(scope, receive, send)
        return await self._app(scope, receive, send)


def _may_connect(headers: Headers) -> bool:
    origin, host = headers.get("origin"), headers.get("host")
    if not origin or urlsplit(origin).netloc == host:
        return True
    if not st.get_option("server.enableCORS") or origin in st.get_option(
        "server.corsAllowedOrigins"
    ):
        return True
    logging.getLogger(__name__).warning(
        "Refused a connection from a page at %.200r, since this server was asked for as %.200r. "
        "Behind a proxy, pass the Host header on, or list the page's origin in "
        "server.corsAllowedOrigins.",
        origin,
        host,
    )
    return False


@asynccontextmanager
async def _start(_: st.App) -> AsyncIterator[None]:
    # The first visitor should not wait for imports, or for Plotly to be compressed.
    scripts.zipped(PLOTLY_SCRIPT)
    typeset("$w$")
    gc.freeze()  # later collections then skip every module that was just loaded
    _announce()
    yield


def _announce() -> None:
    port, path = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
    address = st.get_option("server.address")
    host = "localhost" if address in (None, "127.0.0.1", "0.0.0.0") else address
    page = f"http://{host}:{port}/{path}"
    print(f"Perceptron Lab is at {page} (Ctrl+C stops it)", flush=True)
    if classroom_host():
        shared, _ = reachable(page)
        print(f"Classroom mode: anyone on this network can open {shared}")
        segno.make_qr(shared).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
        sys.stdout.flush()
    if not st.get_option("server.headless"):
        Timer(0.3, webbrowser.open, [page]).start()


def app_options() -> dict[str, Any]:
    return {
        "routes": [scripts.route()],
        "middleware": [Middleware(OwnPagesOnly), Middleware(scripts.PageHead)],
        "lifespan": _start,
    }


def serve(overrides: dict[str, Any]) -> None:
    """Runs the lab with the project's one config file, wherever it was installed."""
    package = Path(__file__).parents[2]
    config = package / "config.toml"  # where a wheel has it
    if not config.exists():
        config = package.parents[1] / ".streamlit" / "config.toml"
    options = _flatten(tomllib.loads(config.read_text(encoding="utf-8")))
    # As under `streamlit run`, a variable beats the file.
    defaults = {name: value for name, value in options if _variable_of(name) not in os.environ}
    st.App(show_page, **app_options()).run(config=defaults | overrides)


def _variable_of(option: str) -> str:
    """server.baseUrlPath is STREAMLIT_SERVER_BASE_URL_PATH."""
    words = re.split(r"\.|(?<=[a-z])(?=[A-Z])", option)
    return "_".join(["streamlit", *words]).upper()


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
