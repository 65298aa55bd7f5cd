"""The card beside the stage: a lesson's, the welcome, or only controls that have no sidebar."""

import html
from dataclasses import replace
from functools import partial

from perceptron_app.controls import Control, button, leaves, menu
from perceptron_app.lessons import all_lessons
from perceptron_app.lessons.card import Card, in_language
from perceptron_app.protocol.messages import DrawnCard
from perceptron_app.session.places import open_card, show_card
from perceptron_app.session.sidebar import lesson_titles, sidebar
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError


def card_buttons(visitor: Visitor) -> list[Control]:
    """A clicker presses “previous” and “next” once it has run out of steps."""
    t, view = visitor.t, visitor.view
    deck = [(name, i + 1) for name, it in all_lessons().items() for i in range(len(it.cards))]

    def turn(name: str, label: str, place: int) -> Control:
        look = "primary" if name == "next" else "plain"
        return button(name, label, partial(open_card, visitor, *deck[place]), look=look)

    if not view.lesson:
        welcome = [
            turn("next", t("Start the lesson"), 0),
            button("play", t("Play with points"), partial(visitor.set_view, panels="all")),
            button("load", t("Load your data"), visitor.ask_for_data),
        ]
        return welcome if view.panels == "welcome" else []

    here = deck.index((view.lesson, view.card))
    previous = turn("previous", t("Previous"), here - 1)
    if here + 1 == len(deck):
        onward = button("finish", t("Finish"), visitor.give_back, look="primary")
    else:
        onward = turn("next", t("Next") if deck[here + 1][1] > 1 else t("Next lesson"), here + 1)
    contents = menu(
        "lesson",
        t("Lesson"),
        view.lesson,
        lambda name: open_card(visitor, name, 1),
        lesson_titles(t),
    )
    return [
        replace(contents, look="unlabelled"),
        previous if here else replace(previous, look="disabled"),
        onward,
        button("leave", t("Leave lesson"), visitor.give_back, icon="close"),
    ]


def card_controls(visitor: Visitor) -> list[Control]:
    """Those that the card names, and an activity's own if there is no sidebar to hold them."""
    card, view = visitor.card, visitor.view
    names = card.controls if card else ("language",) if view.panels == "welcome" else ()
    offered = {control.name: control for control in leaves(sidebar(visitor))} if names else {}
    controls = [offered[name] for name in names if name in offered]
    if not visitor.has_sidebar and not (card and "controls" in card.hidden):
        controls += [it for it in visitor.lens.controls(visitor) if it.name not in names]
    if card and view.lesson and visitor.scene != card.scene:
        again = partial(open_card, visitor, view.lesson, view.card)
        controls.append(button("reset", visitor.t("Reset this card"), again))
    return controls


def drawn_card(visitor: Visitor) -> DrawnCard | None:
    t, view, card = visitor.t, visitor.view, visitor.card
    if not card and view.panels == "stage":
        return None
    drawn = DrawnCard(
        title="",
        place="",
        html="",
        answer="",
        buttons=card_buttons(visitor),
        controls=card_controls(visitor),
        hidden=[],
        until=None,
        settings=[],
    )
    if card and view.lesson:
        lesson, settings = all_lessons()[view.lesson], visitor.scene.settings
        drawn["place"] = f"{view.card}/{len(lesson.cards)}"
        drawn["title"] = f"{in_language(lesson.title, t.language)} · {drawn['place']}"
        drawn["html"] = card.html(card.text, t.language)
        drawn["answer"] = card.html(card.answer, t.language) if card.answer else ""
        drawn["hidden"] = sorted(card.hidden)
        drawn["until"] = card.until
        changed = settings.in_force(card.scene.settings).keys() - set(card.controls)
        drawn["settings"] = [name for name, _ in settings if name not in changed]
    elif view.panels == "welcome":
        story = t("Two groups of children are at play. Can one straight line keep them apart?")
        how = t(
            "The perceptron finds out by trial and error. It picks a child on the wrong side, "
            "updates the line a little, and repeats. Click the plot to add a child."
        )
        drawn["title"] = t("Perceptron Lab")
        drawn["html"] = f"<p><strong>{html.escape(story)}</strong></p><p>{html.escape(how)}</p>"
    return drawn if drawn["html"] or drawn["controls"] else None


def check_card(card: Card) -> None:
    """Opens it as a visitor would, since the controls on offer depend on its link."""
    card.check()
    visitor = Visitor()
    show_card(visitor, card)
    offered = [control.name for control in leaves(sidebar(visitor))]
    if unknown := [name for name in card.controls if name not in offered]:
        raise InputError(
            "There is no control “{name}” here. There are {names}.",
            name=unknown[0],
            names=", ".join(offered),
        )
