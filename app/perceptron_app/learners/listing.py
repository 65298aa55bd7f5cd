"""The plain loop that gives a scene's run, as a file that stands alone.

It is the core's own source. Only the signature is written afresh, with the scene's settings as
its defaults, so the function takes just (X, y) like any student's.
"""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

from perceptron_app.scene.settings import Settings
from perceptron_app.text.notation import plain
from perceptron_core.conventions import general_perceptron
from perceptron_core.dual import dual_perceptron
from perceptron_core.primal import as_typed, perceptron
from perceptron_core.relatives import RULES

_WIDEST_SIGNATURE = 48
_CONVENTIONS = ("start", "bias", "tie", "order", "picks")
_IMPORTS = {"random.": "import random", "Fraction(": "from fractions import Fraction"}


def listing(settings: Settings, features: int) -> str:
    """For a scene without a kernel."""
    values = _values(settings, features)
    function = loop_for(settings)
    name, body = function.__name__, _body(function)
    if function is general_perceptron:
        name, body = "perceptron", _only_branches_taken(body, values)

    code = f"{_signature(name, function, body, values)}\n{body}"
    if "as_typed" in code:
        code += f"\n\n\ndef as_typed(numbers):\n{_body(as_typed)}"
    imports = "".join(f"{line}\n" for use, line in _IMPORTS.items() if use in code)
    return f"{imports}import numpy as np\n\n\n{code}\n"


def loop_for(settings: Settings) -> Callable[..., Any]:
    if settings.rule in RULES:
        return RULES[settings.rule].learner
    usual = Settings()
    if any(getattr(settings, name) != getattr(usual, name) for name in _CONVENTIONS):
        return general_perceptron
    return dual_perceptron if settings.dual else perceptron


def _values(settings: Settings, features: int) -> dict[str, Any]:
    """For every parameter that any of the loops has."""
    values = dict(settings) | {"w": _Zeros(features), "b": 0}
    if settings.start:
        start = (*settings.start, 0)[: features + 1]  # with the bias off, a start may leave out b
        values |= {"start": start, "w": start[:-1], "b": start[-1]}
    if settings.doubled and settings.rule not in RULES:
        values["eta"] = 2 * settings.eta
    return values


class _Zeros(int):
    def __str__(self) -> str:
        return f"np.zeros({int(self)})"


def _signature(name: str, function: Callable[..., Any], body: str, values: dict[str, Any]) -> str:
    """With only the parameters that this body uses."""
    used = _names_in(ast.parse(textwrap.dedent(body)))
    lines = [f"def {name}("]
    for parameter in filter(used.__contains__, inspect.signature(function).parameters):
        text = f"{parameter}={_literal(values[parameter])}" if parameter in values else parameter
        if len(lines[-1] + text) > _WIDEST_SIGNATURE:
            lines.append(" " * 8)
        lines[-1] += f"{text}, "
    return "\n".join(map(str.rstrip, lines)).removesuffix(",") + "):"


@cache
def _body(function: Callable[..., Any]) -> str:
    """Without its docstring."""
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    docstring = definition.body[0]
    return "\n".join(source.splitlines()[docstring.end_lineno :])


def _only_branches_taken(body: str, values: dict[str, Any]) -> str:
    """The loop with every convention is long, but any one scene needs only a few of its lines."""
    known = {name: values[name] for name in _CONVENTIONS}
    if known["picks"]:
        del known["picks"]  # they are used up as the loop runs

    class Pruner(ast.NodeTransformer):
        def visit_If(self, node: ast.If) -> ast.If | list[ast.stmt]:
            self.generic_visit(node)
            if not _names_in(node.test) <= known.keys():
                return node
            holds = eval(ast.unparse(node.test), {}, known)  # a test from conventions.py
            return node.body if holds else node.orelse

    pruned = Pruner().visit(ast.parse(textwrap.dedent(body)))
    return textwrap.indent(ast.unparse(pruned), "    ")


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _literal(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return plain(value) if isinstance(value, float) else str(value)
