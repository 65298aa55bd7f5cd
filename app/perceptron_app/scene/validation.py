"""The base of everything that is read from outside, and its errors in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from perceptron_app.limits import MAX_SEED
from perceptron_core import InputError

Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _cause(error: ValidationError) -> InputError:
    first = error.errors()[0]
    field, context = ".".join(map(str, first["loc"]))[:60], first.get("ctx", {})
    if isinstance(context.get("error"), InputError):
        return context["error"]  # type: ignore[no-any-return]
    if first["type"] in ("int_from_float", "int_parsing"):
        return InputError("“{field}” must be a whole number.", field=field)
    if "le" in context:
        return InputError("“{field}” can be at most {most:,}.", field=field, most=context["le"])
    if "ge" in context:
        return InputError("“{field}” must be at least {least}.", field=field, least=context["ge"])
    if "max_length" in context:
        most = context["max_length"]
        return InputError("“{field}” can hold at most {most:,} items.", field=field, most=most)
    return InputError("“{field}” is missing or not valid.", field=field or "points")


@contextmanager
def explained(frame: str | None = None) -> Iterator[None]:
    """Turns pydantic's error into ours, inside a sentence with a {cause} if one is given."""
    try:
        yield
    except ValidationError as error:
        raise InputError(frame, cause=_cause(error)) if frame else _cause(error) from None
