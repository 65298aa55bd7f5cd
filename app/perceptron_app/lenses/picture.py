"""A picture: one way to look at a run. Python works out its numbers, and the player draws them."""

from importlib import import_module
from typing import Any, ClassVar

from perceptron_app.lenses import needs as need
from perceptron_app.results.result import Result
from perceptron_app.scene.validation import Strict
from perceptron_app.text.i18n import Translator


class Picture(Strict):
    """pictures/NAME.py is drawn by player/pictures/NAME.js, and an activity likewise."""

    title: ClassVar[str]
    needs: ClassVar[tuple[need.Need, ...]] = ()
    """What a run must have for the picture to be true of it."""
    needs_points: ClassVar[bool] = True
    rides_along: ClassVar[bool] = False
    """Whether it costs nothing to build. Then it is sent even while closed, and opens at once."""
    tells_ending: ClassVar[bool] = False
    """Whether its note gives the ending away. Then it waits while steps or answers are hidden."""
    answer: ClassVar[str] = ""
    """If it has an answer that the link key `hide` hides, the words on the button that shows it."""
    link_key: ClassVar[str] = ""
    """The value of `picture` in a link, if that is not its file's name."""

    @property
    def name(self) -> str:
        return self.__module__.rpartition(".")[2]

    @property
    def script(self) -> str:
        """The player's module that draws it."""
        folder, name = self.__module__.split(".")[-2:]
        return f"{folder}/{name}.js"

    def check(self, result: Result) -> None:
        """Raises InputError, with the reason, unless the run has what the picture needs."""
        if self.needs_points:
            need.points(result)
        for each in self.needs:
            each(result)

    def build(self, result: Result, t: Translator) -> tuple[str, Any]:
        """A note on what to look for, and the data to draw."""
        raise NotImplementedError


def listed(package: str, *names: str) -> dict[str, Any]:
    """The pictures in these modules, by their link keys. dual_table.py has the class DualTable."""
    pictures = {}
    for name in names:
        module = import_module(f"{package}.{name}")
        picture = getattr(module, name.title().replace("_", ""))()
        pictures[picture.link_key or name] = picture
    return pictures
