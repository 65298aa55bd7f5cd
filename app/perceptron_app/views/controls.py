"""Widgets that always show the lab's value, and report only what the visitor changes."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from perceptron_app.channel import Channel


class Controls:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.lab = channel.lab
        self.t = channel.lab.t

    def guarded(self, action: Callable[[], object]) -> Callable[[], None]:
        def act() -> None:
            with self.channel.reporting():
                action()

        return act

    def bound(self, name: str, value: object, change: Callable[[Any], object]) -> dict[str, Any]:
        """Keywords for a widget. Undo and links change the lab, so it is set on each run."""
        key = f"{name}-{self.t.language}"
        st.session_state[key] = value
        return {"key": key, "on_change": self.guarded(lambda: change(st.session_state[key]))}

    def menu(
        self,
        label: str,
        name: str,
        titles: Mapping[str, str],
        value: str | None,
        change: Callable[[Any], object],
        **more: Any,
    ) -> None:
        st.selectbox(
            label,
            list(titles),
            format_func=titles.__getitem__,
            filter_mode=None,
            **self.bound(name, value, change),
            **more,
        )
