"""What Python says to the browser: one message after each batch of edits."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from perceptron_app.controls import Control
from perceptron_app.lenses.base import Lens
from perceptron_app.scene.view import Panels, Part
from perceptron_app.text.i18n import Translator
from perceptron_core.support.numeric import Floats


@dataclass(frozen=True)
class Cue:
    """Where the player should go. It obeys each serial number once."""

    serial: int = 0
    step: int | None = None
    """None is the last step."""
    play: bool = False
    edited: bool = False
    """Whether it only follows an edit, which must not give away steps that are still hidden."""
    visit: int | None = None
    """Takes the step's place while the timeline stops at every point."""


class Tab(TypedDict):
    name: str
    title: str
    activity: bool


def tabs_of(lenses: dict[str, Lens], t: Translator) -> list[Tab]:
    return [Tab(name=name, title=t(it.title), activity=not it.tab) for name, it in lenses.items()]


class DrawnCard(TypedDict):
    title: str
    place: str
    """Such as 2/5. It is empty unless the card is a lesson's."""
    html: str
    answer: str
    buttons: list[Control]
    controls: list[Control]
    hidden: list[Part]
    until: int | None
    """The step at which the clicker stops."""
    settings: list[str]
    """The settings that are the card's own business, and so are not listed as in force."""


class ViewState(TypedDict):
    """How the payload is to be shown."""

    language: str
    tabs: list[Tab]
    lens: str
    present: bool
    visits: bool
    panels: Panels
    ahead: bool
    frame: int
    """The stage fits the data afresh when this changes."""
    cue: Cue
    card: DrawnCard | None
    canUndo: bool
    canRedo: bool


class Message(ViewState):
    session: str
    acknowledged: int
    replies: dict[int, Any]
    revision: int
    payload: bytes | None
    """None if the browser has this revision, or has yet to say where the session is."""
    ids: Floats | None
    notice: tuple[int, str]
    """A serial number, and the text."""
    importRequest: tuple[int, bool]
    """A serial number, and whether the importer should open for a test file."""
    controls: list[Control]
    address: str | None
    """The query for the address bar. None leaves a link that failed to open where it is."""
    local: str | None
    """The name under which the browser should keep the visitor's own scene."""
    codeRuns: bool
    """Whether the run is that of the visitor's own code."""
    borrowed: bool
    """Whether a lesson or an exercise has the stage, in place of the visitor's own scene."""


class Restored(TypedDict):
    """The frame and the cue's serial number just after a restore. The page has obeyed those."""

    frame: int
    cue: int


class Download(TypedDict):
    name: str
    title: str


class Shared(TypedDict):
    link: str | None
    embed: str | None
    """HTML that shows the link in a frame."""
    qr: str | None
    note: str
    downloads: list[Download]


class SavedFile(TypedDict):
    file: str
    content: bytes


class SheetRow(TypedDict):
    line: int
    cells: list[str]
    role: Literal["header", "used", "unused"]


class Preview(TypedDict):
    """The importer's answer."""

    state: Literal["no file", "unusable", "ready", "used"]
    rows: list[SheetRow]
    roles: list[Literal["label", "feature", "unused"]]
    controls: list[Control]
    summary: str
    doubts: list[str]
    error: str
