"""The page: Streamlit's sidebar, and the player as a component."""

import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from threading import Event
from urllib.parse import urlencode

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from perceptron_app.controls import Control, Value, use
from perceptron_app.hosts.streamlit import own_file, scripts, widgets
from perceptron_app.hosts.streamlit.workers import Scheduler
from perceptron_app.player.assets import PLAYER
from perceptron_app.session.channel import Channel
from perceptron_app.session.classroom import classroom_host, reachable
from perceptron_app.session.sharing import qr_code
from perceptron_app.session.sidebar import sidebar
from perceptron_app.session.visitor import Visitor
from perceptron_app.text.i18n import language_of

_STYLE = f"<style>{(Path(__file__).parent / 'internals.css').read_text(encoding='utf-8')}</style>"
_LOADER = """
const load = (path) => new Promise((onload, onerror) => {
  const src = location.origin + location.pathname.replace(/[/]?$/, "/") + path;
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});
export default (component) => {
  window.perceptronLabLoaded ??= Promise.all(%s.map(load));
  perceptronLabLoaded.then(() => perceptronLab["hosts/streamlit.js"].connect(component));
};
"""


@st.cache_resource(scope="session", on_release=Event.set, show_spinner=False)
def _departure() -> Event:
    """Is set when this visitor's connection closes."""
    return Event()


def _compute[T](scheduler: Scheduler, work: Callable[[], T], big: bool = False) -> T:
    departure = _departure()

    def stop_if_gone() -> None:
        if departure.is_set():
            st.stop()  # If the visitor comes back, the browser asks for the work again.

    return scheduler.run(work, big, stop_if_gone)


def _channel() -> Channel:
    if "channel" not in st.session_state:
        language = language_of(st.query_params.get("lang", st.context.locale))
        channel = Channel(Visitor(language, partial(_compute, Scheduler())))
        channel.open(urlencode(st.query_params.to_dict(), safe=",") or own_file.opening_query())
        st.session_state.channel = channel
    found: Channel = st.session_state.channel
    return found


def _sidebar(channel: Channel) -> list[Control]:
    """All that shows outside the player. Unless it changes, an edit reruns the player alone."""
    visitor = channel.visitor
    with channel.reporting():
        if visitor.has_sidebar:
            return sidebar(visitor)
    return []


def show_page() -> None:
    channel = _channel()
    own_file.follow_file(channel.visitor)
    t = channel.visitor.t

    def use_control(name: str, value: Value) -> None:
        with channel.reporting():
            use(sidebar(channel.visitor), name, value)

    icon = str(PLAYER / "icon.svg")
    st.set_page_config(t("Perceptron Lab"), icon, layout="wide", initial_sidebar_state=250)
    st.html(_STYLE)
    controls = st.session_state.controls = _sidebar(channel)
    if controls:
        with st.sidebar:
            st.title(t("Perceptron Lab"), anchor=False)
            widgets.draw(controls, use_control)
            if classroom_host() and st.context.url:
                page, _ = reachable(st.context.url)
                st.text(t("Anyone on this network can join at {address}", address=page))
                st.html(f'<img src="{qr_code(page)}" alt="{t("QR code of the link")}">')
    _player(channel)


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component(
        "perceptron_player", js=_LOADER % json.dumps(scripts.paths()), isolate_styles=False
    )


@st.fragment
def _player(channel: Channel) -> None:
    def receive() -> None:
        channel.receive(st.session_state.lab_player.get("batch"))

    _component()(key="lab_player", data=channel.message(), on_batch_change=receive)
    if st.session_state.controls != _sidebar(channel):
        st.rerun()
