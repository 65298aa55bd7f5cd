"""Draws controls with Streamlit's widgets, which show the lab's values and report only changes."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from perceptron_app.controls import Control, Value

Use = Callable[[str, Value], None]


@dataclass
class _Widget:
    control: Control
    """As it was last drawn."""
    key: str
    was_used: bool = False
    """Whether the visitor has changed it since then."""

    def can_show(self, control: Control) -> bool:
        drawn = self.control
        # The last option tells a change of language, even where the label is in both.
        same_words = (drawn.label, drawn.options[-1:]) == (control.label, control.options[-1:])
        return same_words and (self.was_used or drawn.value == control.value)


def draw(controls: Iterable[Control], use: Use) -> None:
    for control in controls:
        _draw(control, use)


def _draw(control: Control, use: Use) -> None:
    label = control.label
    titles = dict(control.options)
    low, high, step = control.bounds
    match control.kind:
        case "row":
            for column, part in zip(st.columns(len(control.parts)), control.parts, strict=True):
                with column:
                    _draw(part, use)
        case "fold":
            with st.expander(label, key=f"{control.name} {label}"):
                draw(control.parts, use)
        case "note":
            st.text(label)
        case "button":
            kind: Any = "primary" if control.look == "primary" else "secondary"
            st.button(label, on_click=use, args=(control.name, None), type=kind, width="stretch")
        case "menu":
            st.selectbox(
                label,
                titles,
                format_func=titles.__getitem__,
                filter_mode=None,
                **_bound(control, use),
            )
        case "radio":
            st.radio(
                label,
                titles,
                format_func=titles.__getitem__,
                horizontal=control.look == "unlabelled",
                **_bound(control, use),
            )
        case "number":  # the lab checks the range, in the visitor's language
            st.number_input(label, step=int(step), **_bound(control, use))
        case "slider":
            st.slider(label, float(low), float(high), step=step, **_bound(control, use))
        case "text":
            st.text_input(label, placeholder=control.placeholder, **_bound(control, use))
        case "switch":
            st.checkbox(label, **_bound(control, use))


def _bound(control: Control, use: Use) -> dict[str, Any]:
    """Keywords that make a widget show the control's value, and report the visitor's changes.

    Each request from the browser carries the value of every widget, and Streamlit takes any that
    differs for the visitor's choice. So when the lab itself changes a control, a new widget takes
    the old one's place, and what still comes from the old one is ignored.
    """
    state = st.session_state
    widgets: dict[str, _Widget] = state.setdefault("widgets", {})
    widget = widgets.get(control.name)
    if widget is None or not widget.can_show(control):
        widget = widgets[control.name] = _Widget(control, f"{control.name}-{secrets.token_hex(4)}")
    widget.control, widget.was_used = control, False
    state[widget.key] = control.value

    def report() -> None:
        value = state[widget.key]
        if widgets[control.name] is widget and value != widget.control.value:
            widget.was_used = True
            use(control.name, value)

    return {
        "key": widget.key,
        "on_change": report,
        "disabled": control.look == "disabled",
        "label_visibility": "collapsed" if control.look == "unlabelled" else "visible",
    }
