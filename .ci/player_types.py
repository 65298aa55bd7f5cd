"""Writes player/messages.d.ts from the Python types, so that tsc checks the player against them."""

import json
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
from pydantic import BaseModel

from perceptron_app.activities import ALL_LENSES
from perceptron_app.player.assets import PLAYER
from perceptron_app.protocol import edits, messages, payload

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_ARRAYS = {"float64": "Float64", "int64": "Int32", "int8": "Int8", "uint8": "Uint8"}  # as packed
declared: dict[str, str] = {}


def spell(hint: Any, sent: bool) -> str:
    """`sent` is for what the browser sends: it may leave defaults out, and its bytes are base64."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hasattr(origin, "__value__"):  # an alias with parameters, as NDArray is in a new NumPy
        return spell(origin.__value__[arguments], sent)
    if origin is np.ndarray:
        return f"{_ARRAYS[np.dtype(get_args(arguments[1])[0]).name]}Array"
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    parts = [spell(part, sent) for part in arguments if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(parts))
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    if origin is list or ... in arguments:
        return f"({parts[0]})[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    simple = _PLAIN | {Any: "Loose", bytes: "string" if sent else "Uint8Array"}
    return simple.get(hint) or declare(hint, sent)


def declare(kind: Any, sent: bool) -> str:
    name = f"{'Sent' * (sent and kind.__name__ not in ('Batch', 'Settings'))}{kind.__name__}"
    if name not in declared:
        declared[name] = ""
        hints, optional = get_type_hints(kind), set()
        if is_dataclass(kind):
            hints = {field.name: hints[field.name] for field in fields(kind) if field.repr}
        elif not is_typeddict(kind):
            assert issubclass(kind, BaseModel), kind
            hints = {key: hints[key] for key in kind.model_fields}
            optional = {
                key for key, it in kind.model_fields.items() if sent and not it.is_required()
            }
        lines = (f"  {k}{'?' * (k in optional)}: {spell(v, sent)};\n" for k, v in hints.items())
        declared[name] = f"interface {name} {{\n{''.join(lines)}}}\n"
    return name


answers = messages.Shared, messages.SavedFile, messages.Preview, messages.Restored
for root in (payload.Payload, messages.ViewState, messages.Message, *answers):
    declare(root, sent=False)
declare(edits.Batch, sent=True)
aliases = [
    f"type {name} = {spell(getattr(edits, name), True)};\n" for name in ("PointEdit", "Edit")
]
pictures = []
for lens in ALL_LENSES.values():
    for picture in lens.pictures.values():
        _note, data = get_args(get_type_hints(type(picture).build)["return"])
        pictures.append(f"  {picture.name}: {spell(data or NoneType, sent=False)};\n")
text = "".join([*declared.values(), *aliases, "interface PictureData {\n", *pictures, "}\n"])
(PLAYER / "messages.d.ts").write_text(text, encoding="utf-8")
