"""Takes a visitor to a link, a scene file or a lesson's card, and gives the link back."""

import hashlib
from contextlib import suppress
from functools import partial

import numpy as np

from perceptron_app.activities import ALL_LENSES, LENS_KEYS, lens_of
from perceptron_app.lessons import lesson_named
from perceptron_app.lessons.card import Card
from perceptron_app.protocol.edits import Kept, Restore
from perceptron_app.scene.files import VERSION, Saved
from perceptron_app.scene.links import LINK_KEYS, Link, encode, join, read_link
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import CONVENTIONS
from perceptron_app.scene.value import Scene, held_out
from perceptron_app.session.changes import setup_of
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError

OPENING = "preset=schoolyard"
_WELCOME_KEYS = {"lang", "present", "panels", "embed"}
"""A link with no keys but these opens the welcome."""
_SET_BY_A_CARD = ("panels", "ahead", "visits")


def _arrive(visitor: Visitor, link: Link) -> None:
    scene = visitor.scene if link.pairs.keys() & {"preset", "points", "local"} else None
    visitor.open_lens(lens_of(link.view.lens, link.pairs).linked_to(scene))
    visitor.go_to(visitor.first_step if link.step is None else link.step, visit=link.visit)


def open_link(visitor: Visitor, query: str) -> None:
    link = visitor.compute(partial(read_link, query))
    bare = link.pairs.keys() & (LINK_KEYS | LENS_KEYS) <= _WELCOME_KEYS
    if bare:
        link = read_link(join("panels=welcome", query, OPENING))
    visitor.give_back()
    visitor.view = link.view.model_copy(update={"lesson": None, "card": 1, "lens": "steps"})
    visitor.awaits_browser = "local" in link.pairs
    if link.view.lesson is not None:
        _open_linked_card(visitor, link.view.lesson, link, query)
        return
    if link.scene:
        visitor.history = visitor.own = visitor.ids.history_of(link.scene)
    _arrive(visitor, link)
    if bare and link.view.panels == "welcome":
        visitor.go_to(0, play=True)


def _open_linked_card(visitor: Visitor, lesson: str, link: Link, query: str) -> None:
    cards = lesson_named(lesson).cards
    number = min(link.view.card, len(cards))
    card = cards[number - 1]
    # The lab's own address has the whole scene. A link typed by hand changes only some keys.
    has_scene = link.pairs.keys() & {"preset", "points", "exercise"}
    changed = query if has_scene else join(card.query, query)
    show_card(visitor, card.model_copy(update={"link": f"?{changed}"}))
    visitor.set_view(lesson=lesson, card=number)
    _keep_to_textbook(visitor, card)


def _keep_to_textbook(visitor: Visitor, card: Card) -> None:
    """A card's words and formulas are true of its own book, so a link cannot swap that."""
    book, settings = card.scene.settings, visitor.scene.settings
    rule = {name: getattr(book, name) for name in ("textbook", *CONVENTIONS)}
    differs = any(getattr(settings, name) != value for name, value in rule.items())
    card_allows_it = rule.keys() & card.controls or "sidebar" not in card.hidden
    if differs and not card_allows_it:
        visitor.history = visitor.ids.history_of(visitor.scene.with_settings(**rule))
        visitor.say(visitor.t("This lesson is written for its own textbook, so it keeps that."))


def show_card(visitor: Visitor, card: Card) -> None:
    """Nothing that was done on an earlier card carries over."""
    link, scene = visitor.compute(card.setup)
    visitor.learner_chosen = False
    visitor.history, visitor.lenses = visitor.ids.history_of(scene), dict(ALL_LENSES)
    visitor.set_view(lens="steps", **{key: getattr(link.view, key) for key in _SET_BY_A_CARD})
    _arrive(visitor, link)


def open_card(visitor: Visitor, lesson: str, number: int) -> None:
    show_card(visitor, lesson_named(lesson).cards[number - 1])
    visitor.set_view(lesson=lesson, card=number)


def open_saved(visitor: Visitor, saved: Saved) -> None:
    lens = lens_of(saved.lens, saved.activity or {}).linked_to(saved.scene)
    visitor.give_back()
    visitor.learner_chosen = False
    if lens.own_scene() != saved.scene:
        visitor.apply((setup_of(saved.scene), []), new_data=True)
    visitor.open_lens(lens)
    visitor.set_view(visits=saved.visits)
    visitor.go_to(saved.step, visit=saved.visit)


def _scene_of(kept: Kept) -> Scene:
    y = np.frombuffer(kept.y, np.int8)
    if len(kept.X) != 8 * len(y) * len(kept.features) or (np.abs(y) != 1).any():
        raise InputError("Each point needs one label, and one number for each feature.")
    X = np.frombuffer(kept.X).reshape(len(y), len(kept.features))
    # The browser has the training points, then the held-out ones, then those of a test file.
    own = max(len(y) - kept.tested + kept.held, 0)
    places = np.argsort(held_out(own, kept.settings.holdout), kind="stable")
    order = np.argsort(places)  # puts the held-out points back among the others
    points = Points.of(X[order], y[order], kept.features, kept.classes)
    return Scene(points, kept.settings, test=points.with_rows(X[own:], y[own:]) or None)


def restore(visitor: Visitor, edit: Restore) -> None:
    try:
        open_link(visitor, edit.query)
        if edit.kept:
            scene, borrowed = _scene_of(edit.kept), visitor.borrowed
            visitor.compute(scene.check, scene.points.big)
            visitor.own = visitor.ids.history_of(scene)
            visitor.history = visitor.history if borrowed else visitor.own
        elif visitor.awaits_browser and not visitor.borrowed:
            raise InputError(
                "This scene was too big for a link, so it is kept only in the browser that made "
                "it. Ask for the scene file."
            )
    finally:
        visitor.awaits_browser = False
    if len(edit.ids) == len(visitor.shown_ids):  # the waiting edits name the points by these ids
        visitor.ids.last = min([visitor.ids.last, *edit.ids])
        ids = visitor.ids.history_of(visitor.scene).now.ids
        ids[~held_out(len(ids), visitor.scene.settings.holdout)] = edit.ids
        visitor.history.now = visitor.history.now._replace(ids=ids)
    if edit.origin and not visitor.borrowed:
        _let_undo_return_to(visitor, edit.origin)


def _let_undo_return_to(visitor: Visitor, query: str) -> None:
    """A frame keeps its work through a reload, so only Undo leads back to the page's own link."""
    with suppress(InputError):
        scene = visitor.compute(partial(read_link, query)).scene
        if scene and scene != visitor.scene:
            visitor.history.past.append(visitor.ids.history_of(scene).now)


def go_back(visitor: Visitor, edit: Restore) -> None:
    """To an earlier address of this visit. If that has other points, Undo brings these back."""
    own, view = visitor.own, visitor.view
    restore(visitor, edit)
    own.push(visitor.own.now)
    if not visitor.borrowed:
        visitor.history = own
    visitor.own = own
    visitor.set_view(lang=view.lang, present=view.present)


def view_query(visitor: Visitor, *left_out: str) -> str:
    """The view's part of a link, with the state of any activity."""
    view = visitor.view.model_dump(exclude_defaults=True, exclude=set(left_out))
    card = {"card": visitor.view.card} if visitor.view.lesson else {}
    return encode(view | card | visitor.lens.model_dump())


def address_of(visitor: Visitor, scene: str | None, local: str | None) -> str:
    """For the address bar, which stays bare until a newcomer has changed something."""
    if visitor.view.panels == "welcome" and scene == f"v={VERSION}&{OPENING}":
        return view_query(visitor, "panels")
    return join(view_query(visitor), local and f"local={local}", None if visitor.fixed else scene)


def local_name(scene: Scene) -> str:
    points = scene.points
    digest = hashlib.sha256(repr((scene.settings, points.features, points.classes)).encode())
    for part in filter(None, (points, scene.test)):
        digest.update(part.values)
        digest.update(part.labels)
    return digest.hexdigest()[:16]
