"""The current card of a lesson, above the player. Streamlit typesets its formulas offline."""

from typing import Literal

import streamlit as st

from perceptron_app.channel import Channel
from perceptron_app.lessons import in_language, lesson_named
from perceptron_app.notation import escape_markdown
from perceptron_app.views.controls import Controls


def show_card(channel: Channel) -> None:
    controls = Controls(channel)
    lab, t = controls.lab, controls.t
    name, number = lab.view.lesson, lab.view.card
    if name is None:
        return
    lesson = lesson_named(name)
    total = len(lesson.cards)

    def turn(label: str, to: int, primary: bool = False) -> None:
        action = controls.guarded(lambda: lab.open_card(name, to))
        kind: Literal["primary", "secondary"] = "primary" if primary else "secondary"
        st.button(label, on_click=action, disabled=not 1 <= to <= total, type=kind)

    with st.container(border=True, key="lesson", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            title = escape_markdown(in_language(lesson.title, t.language))
            st.markdown(f"**{title}** · {number}/{total}", width="stretch")
            turn(t("Previous"), number - 1)
            turn(t("Next"), number + 1, primary=True)
            st.button(t("Leave lesson"), on_click=lab.give_back)
        text = in_language(lesson.cards[number - 1].text, t.language)
        st.container(key="large" if lab.view.present else "usual").markdown(text)
