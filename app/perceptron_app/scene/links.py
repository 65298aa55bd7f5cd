"""Share links, format version 1: the scene and view as a query string. See docs/scene-format.md."""

import base64
import zlib
from typing import Any, NamedTuple, get_args, get_origin
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, Field

from perceptron_app.scene.files import VERSION, PointsData, check_version, compact_json, points_data
from perceptron_app.scene.points import Points
from perceptron_app.scene.presets import points_of, settings_of, source_of
from perceptron_app.scene.settings import CONVENTIONS, Settings
from perceptron_app.scene.validation import explained
from perceptron_app.scene.value import Scene
from perceptron_app.scene.view import View
from perceptron_app.text.i18n import translatable
from perceptron_app.text.notation import plain
from perceptron_core import InputError
from perceptron_core.relatives import good_eta

MAX_QUERY = 7_600  # with the host and the view, a link stays under 8 kB
BAD_LINK = translatable("The link cannot be opened. {cause}")
_MAX_READ = 16_000
_MAX_NUMBERS = 6_000  # more never fit, so they are not even compressed
_MAX_UNPACKED = 1_000_000
_GENERATOR_KEYS = ("size", "amount", "draw")


class _Place(View):
    v: int = Field(default=VERSION, ge=1)
    step: int | None = Field(default=None, ge=0, le=10**9)
    visit: int | None = Field(default=None, ge=0, le=2**53)


LINK_KEYS = {
    *_Place.model_fields, *Settings.model_fields, *_GENERATOR_KEYS,
    "preset", "points", "test", "local", "embed",
}  # fmt: skip
"""All but those of the lenses. `embed` is Streamlit's."""


class Link(NamedTuple):
    scene: Scene | None
    view: View
    step: int | None
    pairs: dict[str, str]
    """Every key, for the activities to find their own."""
    visit: int | None = None


def fields_in(pairs: dict[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """The pairs that are fields of this model. Commas separate the items of a list."""

    def value(key: str) -> object:
        kind = model.model_fields[key].annotation
        is_list = any(get_origin(choice) is tuple for choice in (kind, *get_args(kind)))
        if is_list and isinstance(pairs[key], str):
            return pairs[key].split(",")
        return pairs[key]

    return {key: value(key) for key in pairs if key in model.model_fields}


def scene_query(scene: Scene) -> str | None:
    """The scene's part of a link, or None if it is too big for one."""
    settings = scene.settings
    usual = settings_of(scene.source.preset if scene.source else "")
    pairs: dict[str, Any] = {"v": VERSION}
    pairs |= {key: value for key, value in settings if value != getattr(usual, key)}
    for key in CONVENTIONS:  # a textbook implies them
        pairs[key] = getattr(settings, key) if settings.textbook == "custom" else None
    if settings.rule != "perceptron":  # a link with no η gets one that suits the points
        pairs["eta"] = settings.eta
    if "start" in pairs and settings.start is None:  # the preset has a start, which was cleared
        pairs["start"] = (0,) * (scene.points.width + 1)
    if scene.test:
        pairs["test"] = _pack(scene.test)
        if not pairs["test"]:
            return None
    # The points go last, so that a link cut short never opens as some other scene.
    if scene.source:
        default = source_of(scene.source.preset)
        keys = [
            key for key in _GENERATOR_KEYS if getattr(scene.source, key) != getattr(default, key)
        ]
        pairs |= {key: getattr(scene.source, key) for key in [*keys, "preset"]}
    elif token := _pack(scene.points):
        pairs["points"] = token
    else:
        return None
    query = encode(pairs)
    return query if len(query) <= MAX_QUERY else None


def join(*queries: str | None) -> str:
    return "&".join(filter(None, queries))


def read_link(query: str) -> Link:
    if len(query) > _MAX_READ:
        raise InputError("This link is too long. Ask for the scene file instead.")
    pairs = dict(parse_qsl(query))
    with explained(BAD_LINK):
        place = _Place.model_validate(pairs)
        check_version(place.v)
        scene = _read_scene(pairs)
    if scene and scene.settings.rule != "perceptron" and "eta" not in pairs:
        scene = scene.with_settings(eta=good_eta(scene.settings.rule, scene.points.X))
    if scene:
        scene.check()
    return Link(scene, View.model_validate(pairs), place.step, pairs, place.visit)


def _read_scene(pairs: dict[str, str]) -> Scene | None:
    given = fields_in(pairs, Settings)
    usual = settings_of("" if "points" in pairs else pairs.get("preset", ""))
    # The conventions follow from the textbook. That is the preset's, unless the link names a rule.
    left_out = set(CONVENTIONS)
    if given.keys() & {"textbook", *CONVENTIONS}:
        left_out.add("textbook")
    settings = Settings.model_validate(usual.model_dump(exclude=left_out) | given)
    # Another site may have added a key of this name. Ours begins as zlib does.
    test = _unpack(pairs["test"]) if pairs.get("test", "").startswith("eJ") else None
    if "points" in pairs:
        return Scene(_unpack(pairs["points"]), settings, test=test)
    if "v" in pairs and "preset" not in pairs:
        raise _cut_short()
    if "preset" not in pairs and not given:
        return None
    sizes = {key: pairs[key] for key in _GENERATOR_KEYS if key in pairs}
    source = source_of(pairs.get("preset", "book"), **sizes)
    return Scene(points_of(source), settings, source, test)


def encode(pairs: dict[str, Any]) -> str:
    given = {key: _text(value) for key, value in pairs.items() if value is not None}
    return urlencode(given, safe=",")


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_text, value))
    return plain(value) if isinstance(value, int | float) else str(value)


def _pack(points: Points) -> str | None:
    if len(points) * points.width > _MAX_NUMBERS:
        return None
    text = compact_json(points_data(points))
    if len(text) > _MAX_UNPACKED:
        return None
    return base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")


def _unpack(token: str) -> Points:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(token + "=="), _MAX_UNPACKED)
    except ValueError, zlib.error:
        raise _cut_short() from None
    if inflater.unconsumed_tail:
        raise InputError("This link is too long. Ask for the scene file instead.")
    if not inflater.eof:
        raise _cut_short()
    return PointsData.model_validate_json(text).to_points()


def _cut_short() -> InputError:
    return InputError("The link is damaged or was cut short. Copy the whole of it and try again.")
