"""What every lens and activity offers. A lens is an activity that needs none of the hooks."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Protocol, Self

from pydantic import Field

from perceptron_app.controls import Control
from perceptron_app.lenses.picture import Picture
from perceptron_app.limits import MAX_FEATURES
from perceptron_app.results.budget import Compute
from perceptron_app.results.result import Result
from perceptron_app.results.sentences import Verdict
from perceptron_app.results.verdict import verdict_of
from perceptron_app.scene.points import Points
from perceptron_app.scene.validation import Strict
from perceptron_app.scene.value import Scene
from perceptron_app.tables import parse_number
from perceptron_app.text.i18n import Translator
from perceptron_core import InputError

Typed = Annotated[str, Field(max_length=100)]
Numbers = Annotated[tuple[float | Typed, ...], Field(max_length=MAX_FEATURES)]


def numbers(values: Sequence[float | str], count: int) -> list[float]:
    if len(values) != count:
        raise InputError("This needs {count} numbers.", count=count)
    return [parse_number(value) if isinstance(value, str) else value for value in values]


class Act(Strict):
    """Something done in a lens. Its JavaScript and its `act` agree on the actions."""

    kind: Literal["act"]
    lens: str
    action: str
    values: Numbers = ()
    point: int = 0
    step: int = Field(default=0, ge=0)
    gesture: int | None = None


class VisitorActions(Protocol):
    """What an activity may do with the visitor's lab."""

    compute: Compute

    @property
    def scene(self) -> Scene: ...

    @property
    def t(self) -> Translator: ...

    def index_of(self, point: int) -> int: ...

    def use_test(self, test: Points | None) -> None: ...

    def ask_for_data(self, test: bool = False) -> None: ...

    def set(self, brought: bool = False, **settings: object) -> None: ...

    def open_lens(self, lens: Lens | str) -> None: ...

    def revise(self, lens: Lens, gesture: int | None) -> None: ...

    def go_to(self, step: int | None = None, play: bool = False) -> None: ...


class Lens(Picture):
    """What is open beside the stage. An activity is its own one picture, and a tab has several.

    The fields are its state. They are link keys too, unless they are excluded.
    """

    tab: ClassVar[bool] = True
    """An activity is started from the sidebar instead, and has a tab only while it is open."""
    locks: ClassVar[bool] = False
    """Whether the points and settings may not be changed while it is open."""
    takes_any_rule: ClassVar[bool] = True
    """False for an activity that is about the book's rule, and so sets any other aside."""
    opened_by: ClassVar[str] = ""
    """A link key that opens it even without `lens`."""

    @property
    def pictures(self) -> dict[str, Picture]:
        """By their keys in a link."""
        return {self.name: self}

    @property
    def open_picture(self) -> str:
        return self.name

    @property
    def wide(self) -> bool:
        """Whether it takes the stage's place, having nothing to do with these points."""
        return False

    def own_scene(self) -> Scene | None:
        """Fixed points that it puts on the stage in place of the visitor's."""
        return None

    def started_from(self, scene: Scene) -> Self:
        """As it is when chosen in the menu, beside the visitor's own scene."""
        return self

    def linked_to(self, scene: Scene | None) -> Self:
        """As it is when opened by a link or file, which may have points of its own."""
        return self

    def staged(self, scene: Scene) -> Scene | None:
        """A run to show in place of the scene's own, such as only the picks made so far."""
        return None

    def settled(self, scene: Scene) -> Self:
        """With the defaults that depend on the visitor's points, which a staged run may lack."""
        return self

    def asks_for_mistakes(self, result: Result) -> bool:
        """Whether the last step's mistakes are for the student to find, and so are not sent."""
        return False

    def verdict(self, result: Result, t: Translator) -> Verdict:
        return verdict_of(result, t)

    def controls(self, visitor: VisitorActions) -> list[Control]:
        return []

    def act(self, visitor: VisitorActions, act: Act) -> None:
        raise InputError("That control is no longer on the page, so nothing was changed.")

    def after_change(self, new_data: bool) -> Self:
        return self

    def results_csv(self) -> bytes | None:
        return None

    def with_changes(self, **changes: object) -> Self:
        return self.model_copy(update=changes)
