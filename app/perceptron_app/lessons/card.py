"""One card of a lesson: a link that sets the stage, a text, and what else is on the screen."""

import re
from functools import cache
from typing import Annotated

from pydantic import Field

from perceptron_app.activities import ALL_LENSES, LENS_KEYS, lens_of
from perceptron_app.results.facts import FACTS, facts_of
from perceptron_app.results.result import result_of
from perceptron_app.scene.links import LINK_KEYS, Link, read_link
from perceptron_app.scene.validation import Strict
from perceptron_app.scene.value import Scene
from perceptron_app.scene.view import Part
from perceptron_app.text.glossary import GLOSSARY
from perceptron_app.text.typesetting import typeset
from perceptron_core import InputError

_FACT = re.compile(r"<<\s*([\w-]+)\s*>>")
_BLANKS = 0xE000  # private-use characters, which pass through Markdown and LaTeX as they are
_ONLY_IF_ASKED: set[Part] = {"sidebar", "tabs", "tools", "meter"}

Texts = Annotated[dict[str, str], Field(min_length=1)]
"""By language."""


def in_language(texts: Texts, language: str) -> str:
    return texts.get(language) or next(iter(texts.values()))


class Card(Strict):
    link: str
    text: Texts
    answer: Texts | None = None
    """It stays folded until it is asked for."""
    controls: tuple[str, ...] = ()
    """The sidebar's controls that the card shows, by name."""
    show: tuple[Part, ...] = ()
    hide: tuple[Part, ...] = ()
    until: int | None = Field(default=None, ge=0)
    """The step at which the clicker stops, and turns the card."""
    defines: tuple[str, ...] = ()
    """The glossary's terms that this card is the first to explain."""

    @property
    def query(self) -> str:
        return self.link.split("?", 1)[-1]

    @property
    def hidden(self) -> set[Part]:
        shown = {*self.show, "editing"} if "tools" in self.show else set(self.show)
        return (_ONLY_IF_ASKED | set(self.hide)) - shown

    @property
    def scene(self) -> Scene:
        return _own_scene(self.query)

    def setup(self) -> tuple[Link, Scene]:
        return _setup(self.query)

    def quoted(self, language: str) -> tuple[str, ...]:
        """The names of the run's numbers that it quotes."""
        texts = [in_language(texts, language) for texts in (self.text, self.answer) if texts]
        return tuple(dict.fromkeys(_FACT.findall(" ".join(texts))))

    def html(self, texts: Texts, language: str) -> str:
        """With <<name>> wherever the player is to put that number of the run on the stage."""
        explained = self.scene.settings.textbook == "li-hang"
        return _with_blanks(in_language(texts, language), self.quoted(language), explained)

    def check(self) -> None:
        link, scene = self.setup()
        known = LINK_KEYS | LENS_KEYS
        if unknown := [key for key in link.pairs if key not in known]:
            raise InputError("A link has no key “{name}”.", name=unknown[0])
        if link.view.lens not in ALL_LENSES:
            raise InputError("There is no lens “{name}”.", name=link.view.lens)
        if unknown := [name for name in self.defines if name not in GLOSSARY]:
            raise InputError("The glossary has no term “{name}”.", name=unknown[0])
        for texts in filter(None, (self.text, self.answer)):
            for language in texts:
                quoted = self.quoted(language)
                found = facts_of(result_of(scene), FACTS.keys() & quoted)
                if missing := [name for name in quoted if name not in found]:
                    raise InputError("This card's run has no “{name}” to quote.", name=missing[0])
                self.html(texts, language)


def _setup(query: str) -> tuple[Link, Scene]:
    link = read_link(query)
    scene = lens_of(link.view.lens, link.pairs).own_scene() or link.scene
    if scene is None:
        raise InputError("A card's link needs a preset or points.")
    return link, scene


@cache
def _own_scene(query: str) -> Scene:
    """Only for the lessons' own links, which are few."""
    return _setup(query)[1]


@cache
def _with_blanks(text: str, quoted: tuple[str, ...], explained: bool) -> str:
    html = typeset(_FACT.sub(lambda fact: chr(_BLANKS + quoted.index(fact[1])), text), explained)
    return html.translate({_BLANKS + i: f"<<{name}>>" for i, name in enumerate(quoted)})
