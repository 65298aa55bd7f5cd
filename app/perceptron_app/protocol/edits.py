"""What the browser may ask for. Anything else is refused before it touches the scene."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field, TypeAdapter

from perceptron_app.controls import Value
from perceptron_app.learners.own import MOST_SOURCE
from perceptron_app.lenses.base import Act, Numbers, Typed
from perceptron_app.limits import MAX_POINTS
from perceptron_app.scene.files import Names
from perceptron_app.scene.settings import Settings
from perceptron_app.scene.validation import Strict
from perceptron_app.scene.view import Panels

Index = Annotated[int, Field(ge=0)]
Id = Annotated[int, Field(ge=-(2**53), le=2**53)]
"""A point keeps its id while its position shifts, so an edit reaches the point that was seen."""


class _Undoable(Strict):
    gesture: Id
    """The edits of one gesture are undone together. A point that it adds takes it as its id."""


class Add(_Undoable):
    kind: Literal["add"]
    x: Numbers
    label: Literal[1, -1]


class Move(_Undoable):
    kind: Literal["move"]
    point: Id
    x: Numbers


class Retype(_Undoable):
    kind: Literal["retype"]
    point: Id
    feature: Index
    text: Typed


class Touch(_Undoable):
    kind: Literal["erase", "flip"]
    point: Id


class Clear(_Undoable):
    kind: Literal["clear"]


class Travel(Strict):
    kind: Literal["undo", "redo"]
    of: Id | None = None
    """The gesture that the page showed as undone or redone, before Python had seen it."""


class Command(Strict):
    kind: Literal["go on", "standardise"]


class SetView(Strict):
    kind: Literal["view"]
    present: bool | None = None
    visits: bool | None = None
    panels: Panels | None = None


class OpenLens(Strict):
    kind: Literal["lens"]
    name: str


class UseControl(Strict):
    kind: Literal["control"]
    name: str
    value: Value = None


class UseCode(Strict):
    """From the Code picture's editor. Only the static site accepts it."""

    kind: Literal["code"]
    source: Annotated[str, Field(max_length=MOST_SOURCE)] | None
    """None goes back to the lab's own rule."""
    wasRunning: bool | None = None
    """Given when the browser hands a new session the code that the last one had."""


class Kept(Names):
    """A scene as the browser holds it, with its arrays in base64."""

    settings: Settings
    X: Base64Bytes
    y: Base64Bytes
    """The test set follows the training points, as in the payload."""
    held: Index = 0
    tested: Index = 0


class Restore(Strict):
    """Brings a new session to where the browser was, or follows its Back and Forward."""

    kind: Literal["restore", "go back"]
    query: str
    kept: Kept | None = None
    """The visitor's own scene, where the address could not carry it."""
    ids: list[Id] = Field(default=[], max_length=MAX_POINTS)
    origin: str | None = None
    """In a frame, the query that the page round it asks for. Undo goes back to that scene."""


class Share(Strict):
    kind: Literal["share"]
    page: str = Field(max_length=300)
    """Empty where the lab has no address, as in a notebook."""
    step: Index
    visit: Index | None = None


class Export(Strict):
    kind: Literal["export"]
    name: str
    step: Index
    visit: Index | None = None
    frames: tuple[str, ...] = Field(default=(), max_length=120)
    """For the GIF: what the browser drew, as PNG in base64."""


class Import(Strict):
    kind: Literal["import"]
    file: Base64Bytes | None = None
    """Sent once; the session holds it while the importer is open."""
    choices: dict[str, Value] = Field(default={})
    test: bool = False
    wish: Literal["preview", "use", "close"] = "preview"


PointEdit = Add | Move | Retype | Touch | Clear
Change = PointEdit | Travel | Command | SetView | OpenLens | UseControl | UseCode | Act | Restore
Edit = Change | Share | Export | Import


@cache
def reader() -> TypeAdapter[Edit]:
    return TypeAdapter(Annotated[Edit, Field(discriminator="kind")])


class Batch(Strict):
    """Every edit that the browser has not seen acknowledged, numbered from `first`."""

    session: str
    first: int = Field(ge=1, le=2**40)
    edits: list[Any] = Field(max_length=10_000)
    revision: int = 0
    """Of the payload that the browser has, which need not be sent again."""
    stopped: bool = False
    """The last try at these edits killed Python, so they should be made but not run."""
    attempt: int = 0
    """Makes a batch that is sent again after a dropped connection count as a change."""
