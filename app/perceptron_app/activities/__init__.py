"""Lenses in which the student does the work. lenses/base.py has the interface."""

from typing import Any

from perceptron_app.lenses import LENSES, MOVED
from perceptron_app.lenses.base import Lens
from perceptron_app.lenses.picture import listed
from perceptron_app.scene.links import BAD_LINK, fields_in
from perceptron_app.scene.validation import explained

ACTIVITIES: dict[str, Lens] = listed(
    __name__, "trial", "choose", "predict", "network", "practice", "experiment"
)
ALL_LENSES = LENSES | ACTIVITIES
LENS_KEYS = {
    key
    for lens in ALL_LENSES.values()
    for key, it in type(lens).model_fields.items()
    if not it.exclude
}


def lens_of(name: str, pairs: dict[str, Any]) -> Lens:
    """A lens in the state that its own keys give."""
    name, new_keys = MOVED.get((name, str(pairs.get("picture"))), (name, {}))
    pairs = pairs | new_keys
    opened = (lens for lens in ALL_LENSES.values() if lens.opened_by and lens.opened_by in pairs)
    kind = type(next(opened, ALL_LENSES.get(name, ALL_LENSES["steps"])))
    given = fields_in(pairs, kind)
    with explained(BAD_LINK):
        return kind(**{key: given[key] for key in given if not kind.model_fields[key].exclude})
