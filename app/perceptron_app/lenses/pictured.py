"""A lens that has several pictures. player/ui/pictures.js is its other half."""

from typing import Annotated, Any, Self

from pydantic import Field, model_serializer

from perceptron_app.lenses.base import Act, Lens, VisitorActions
from perceptron_app.limits import MAX_POINTS
from perceptron_app.scene.validation import explained


class Pictured(Lens):
    """A subclass has a field `picture`, and sends the data of all its pictures at once.

    So the browser switches by itself, and only tells Python for the sake of the link.
    """

    def act(self, visitor: VisitorActions, act: Act) -> None:
        """The action names a field, and its one value is that field's. None clears it."""
        with explained():
            fields = dict(self) | {act.action: act.values[0] if act.values else None}
            visitor.open_lens(self.model_validate(fields))

    @model_serializer
    def _without_defaults(self) -> dict[str, Any]:
        usual = type(self).model_fields
        return {name: value for name, value in self if value != usual[name].default}


class WithPoint(Pictured):
    """One of its pictures is about a single point."""

    point: Annotated[int, Field(ge=1, le=MAX_POINTS)] | None = None
    """Counted from 1. None follows the run."""

    def after_change(self, new_data: bool) -> Self:
        return self.with_changes(point=None) if new_data else self
