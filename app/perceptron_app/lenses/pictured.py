"""A lens that is a tab of pictures. player/ui/panel.js draws the switch between them."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, field_validator, model_serializer

from perceptron_app.lenses.base import Act, Lens, VisitorActions
from perceptron_app.lenses.picture import Picture
from perceptron_app.lenses.pictures.losses import Curve
from perceptron_app.limits import MAX_POINTS
from perceptron_app.scene.validation import explained


class Pictured(Lens):
    """The fields are the choices that its pictures share. Each is a link key."""

    offers: ClassVar[dict[str, Picture]]

    picture: str | None = None
    """None is the first."""
    point: Annotated[int, Field(ge=1, le=MAX_POINTS)] | None = None
    """The point that a picture is about, counted from 1. None follows the run."""
    hide: bool = False
    """Whether a picture's answer is hidden until it is asked for."""
    to_bound: bool = False
    """Whether the chain is drawn as far as the bound."""
    curve: Curve | None = None
    """The loss that the points ride on. None is the running rule's."""

    @field_validator("picture")
    @classmethod
    def _is_offered(cls, key: str | None) -> str | None:
        if key is not None and key not in cls.offers:
            raise ValueError
        return None if key == next(iter(cls.offers)) else key

    @model_serializer
    def _without_defaults(self) -> dict[str, Any]:
        usual = type(self).model_fields
        return {name: value for name, value in self if value != usual[name].default}

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    @property
    def pictures(self) -> dict[str, Picture]:
        return self.offers

    @property
    def open_picture(self) -> str:
        return self.picture or next(iter(self.offers))

    def act(self, visitor: VisitorActions, act: Act) -> None:
        """The action names a field, and its one value is that field's. No value resets it."""
        field = type(self).model_fields.get(act.action)
        usual = field.default if field else None
        fields = dict(self) | {act.action: act.values[0] if act.values else usual}
        with explained():
            visitor.open_lens(self.model_validate(fields))

    def after_change(self, new_data: bool) -> Self:
        return self.with_changes(point=None) if new_data else self
