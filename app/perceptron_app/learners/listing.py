"""The plain loop that gives a scene's run, as a file that stands alone.

It is the core's own source. Only the signature is written afresh, with the scene's settings as
its defaults, so the function takes just (X, y) like any student's.
"""

import ast
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from perceptron_app.scene.settings import Settings
from perceptron_app.text.notation import plain
from perceptron_core.conventions import general_perceptron
from perceptron_core.dual import dual_perceptron
from perceptron_core.primal import as_typed, perceptron
from perceptron_core.relatives import RULES

_WIDEST_SIGNATURE = 56
_CONVENTIONS = ("start", "bias", "tie", "order", "picks")


def listing(settings: Settings, features: int) -> str:
    """For a scene without a kernel."""
    start = settings.start or (0,) * (features + 1)
    start = (*start, 0)[: features + 1]  # with the bias off, a start may leave out b
    values = dict(settings) | {"w": start[:-1], "b": start[-1], "start": settings.start and start}
    if settings.doubled and settings.rule not in RULES:
        values["eta"] = 2 * settings.eta

    function = _loop_for(settings)
    parts = [_written(function, values)]
    if "as_typed(" in parts[0]:
        parts.append(_written(as_typed, {}))
    code = "\n\n\n".join(parts)
    imports = {
        "random.": "import random",
        "Fraction(": "from fractions import Fraction",
        "np.": "import numpy as np",
    }
    needed = [line for use, line in imports.items() if use in code]
    return "\n\n\n".join(filter(None, ["\n".join(needed), code])) + "\n"


def _loop_for(settings: Settings) -> Callable[..., Any]:
    if settings.rule in RULES:
        return RULES[settings.rule].learner
    usual = Settings()
    if any(getattr(settings, name) != getattr(usual, name) for name in _CONVENTIONS):
        return general_perceptron
    return dual_perceptron if settings.dual else perceptron


def _written(function: Callable[..., Any], values: dict[str, Any]) -> str:
    """Without its type annotations and docstring."""
    parameters = [
        f"{name}={_literal(values[name])}" if name in values else name
        for name in inspect.signature(function).parameters
    ]
    signature = f"def {function.__name__}({', '.join(parameters)}):"
    if len(signature) > _WIDEST_SIGNATURE:
        lines = "".join(f"    {parameter},\n" for parameter in parameters)
        signature = f"def {function.__name__}(\n{lines}):"
    return f"{signature}\n{_body(function)}"


@cache
def _body(function: Callable[..., Any]) -> str:
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    docstring = definition.body[0]
    return "\n".join(source.splitlines()[docstring.end_lineno :])


def _literal(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str):
        return f'"{value}"'
    return plain(value) if isinstance(value, float) else str(value)
