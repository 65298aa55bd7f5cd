"""How a scene is being looked at. Unlike the scene, this is not undone or redone."""

from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

from perceptron_app.scene.validation import Strict
from perceptron_app.text.i18n import language_of

Panels = Literal["all", "lens", "stage", "welcome"]
"""`lens` gives the lens the large panel. `welcome` has the story in the lens's place."""

Part = Literal[
    "sidebar", "tabs", "tools", "meter", "verdict", "timeline", "controls", "sliders", "working",
    "editing", "labels", "line", "arrow", "mistakes",
]  # fmt: skip
"""What a lesson's card may show or hide. docs/teaching.md says what each is."""


class View(Strict):
    """Each field is a link key. Unknown keys are ignored: mail and course sites add their own."""

    model_config = ConfigDict(extra="ignore")

    lesson: str | None = None
    card: int = Field(default=1, ge=1)
    lang: Annotated[str, AfterValidator(language_of)] | None = None
    """None follows the browser."""
    present: bool = False
    panels: Panels = "all"
    ahead: bool | None = None
    """Whether steps that have not been reached are on show. None: yes, except in a lesson."""
    visits: bool = False
    """Whether the timeline stops at every point that is looked at."""
    lens: str = "steps"
