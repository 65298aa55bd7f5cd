"""Controls as data. Streamlit draws them with its widgets, and the player with its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from perceptron_core import InputError

Value = str | float | bool | list[str] | None
_Field = Literal["menu", "radio", "ticks", "text", "number", "slider", "switch"]
Change = Callable[[Any], object]


@dataclass(frozen=True)
class Control:
    kind: _Field | Literal["button", "note", "row", "fold"]
    name: str
    label: str = ""
    value: Value = None
    change: Change | None = field(default=None, compare=False, repr=False)
    """Called with the new value. It stays in Python: the browser sends back the name."""
    options: tuple[tuple[str, str], ...] = ()
    """Each value with its title."""
    bounds: tuple[float, float, float] = (0, 0, 1)
    """Lowest, highest and step."""
    placeholder: str = ""
    icon: str = ""
    """The player shows this on a button in place of its label."""
    look: Literal["plain", "primary", "disabled", "unlabelled"] = "plain"
    parts: tuple[Control, ...] = ()

    def accepts(self, value: Value) -> bool:
        low, high, _ = self.bounds
        match self.kind, value:
            case "menu" | "radio", str():
                return value in dict(self.options)
            case "number" | "slider", int() | float():
                return low <= value <= high and (self.kind == "slider" or value == int(value))
            case ("text", str()) | ("switch", bool()) | ("button", None):
                return True
        return False


def menu(
    name: str, label: str, value: str, change: Change | None, titles: Mapping[str, str]
) -> Control:
    return Control("menu", name, label, value, change, tuple(titles.items()))


def button(name: str, label: str, press: Callable[[], object], **more: Any) -> Control:
    return Control("button", name, label, change=lambda _: press(), **more)


def row(*parts: Control) -> Control:
    return Control("row", f"{parts[0].name} row", parts=parts)


def leaves(controls: Iterable[Control]) -> Iterator[Control]:
    for control in controls:
        yield from leaves(control.parts) if control.parts else [control]


@contextmanager
def _named_by_label(control: Control) -> Iterator[None]:
    """An error names a setting by its link key, but here the visitor knows it by its label."""
    try:
        yield
    except InputError as error:
        if error.values.get("field") != control.name:
            raise
        raise InputError(error.template, **error.values | {"field": control.label}) from None


def use(controls: Iterable[Control], name: str, value: Value) -> None:
    """Does what the control of this name does, if it is on show and takes this value."""
    control = next((each for each in leaves(controls) if each.name == name), None)
    if control is None or control.change is None or control.look == "disabled":
        raise InputError("That control is no longer on the page, so nothing was changed.")
    if control.accepts(value):
        with _named_by_label(control):
            control.change(int(value) if control.kind == "number" else value)  # type: ignore[arg-type]
    elif control.kind == "number":
        low, high, _ = control.bounds
        raise InputError(
            "{label} must be a whole number from {low:,} to {high:,}.",
            label=control.label,
            low=low,
            high=high,
        )
    else:
        raise InputError("“{field}” is missing or not valid.", field=control.label)
