"""Lessons are TOML files of cards. docs/teaching.md says how to write one."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field

from perceptron_app.lessons.card import Card, Texts
from perceptron_app.scene.validation import Strict, explained
from perceptron_app.scene.view import Part
from perceptron_core import InputError

FOLDER_VARIABLE = "PERCEPTRON_LAB_LESSONS"


class Lesson(Strict):
    title: Texts
    cards: tuple[Card, ...] = Field(min_length=1)
    hide: tuple[Part, ...] = ()
    """From every card that does not ask to show it."""


@contextmanager
def _on_card(number: int) -> Iterator[None]:
    try:
        with explained():
            yield
    except InputError as cause:
        raise InputError("Card {number}: {cause}", number=number, cause=cause) from None


def _lesson_from(content: dict[str, Any], check: Callable[[Card], None] | None) -> Lesson:
    """The cards are read one at a time, so that an error can name its card."""
    given = content.get("cards")
    cards = []
    for number, fields in enumerate(given if isinstance(given, list) else (), 1):
        with _on_card(number):
            if isinstance(fields, dict) and (odd := fields.keys() - Card.model_fields):
                raise InputError("A card has no key “{name}”.", name=min(odd))
            cards.append(Card.model_validate(fields))
            if check:
                check(cards[-1])
    with explained():
        lesson = Lesson.model_validate(content | {"cards": cards} if cards else content)
    cards = [card.model_copy(update={"hide": lesson.hide + card.hide}) for card in cards]
    return lesson.model_copy(update={"cards": tuple(cards)})


def read_lesson(path: Path, check: Callable[[Card], None] | None = None) -> Lesson:
    """Checking every card finds a teacher's slip before the class does, but takes a moment."""
    try:
        return _lesson_from(tomllib.loads(path.read_text(encoding="utf-8-sig")), check)
    except RecursionError:
        cause: Exception = InputError("Its brackets are nested too deeply.")
    except (ValueError, OSError) as error:
        cause = error
    raise InputError("The lesson {file} cannot be used. {cause}", file=path.name, cause=cause)


def own_lesson_files() -> list[Path]:
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder and not Path(folder).is_dir():
        raise InputError("There is no folder {folder}.", folder=folder)
    return sorted(Path(folder).glob("*.toml")) if folder else []


@cache
def all_lessons() -> dict[str, Lesson]:
    """By name, which is the file's name without its leading number. A teacher's file wins."""
    paths = [*sorted(Path(__file__).parent.glob("*.toml")), *own_lesson_files()]
    return {re.sub(r"^\d+-", "", path.stem): read_lesson(path) for path in paths}


def lesson_named(name: str) -> Lesson:
    if name not in all_lessons():
        raise InputError("There is no lesson “{name}” in this lab.", name=name[:40])
    return all_lessons()[name]
