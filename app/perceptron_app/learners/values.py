"""Finds the lines of a learner beside which a step's values belong.

It reads the names in `yield w, b, i`, and looks for the lines of the loop that set them.
"""

import ast
import textwrap
from typing import Literal

Value = Literal["", "w", "b", "point", "test", "yield"]


def values_by_line(source: str) -> list[tuple[Value, str]]:
    """For each line, what to show beside it, and the code's own name for that."""
    found: list[tuple[Value, str]] = [("", "")] * len(source.splitlines())
    try:
        tree = ast.parse(textwrap.dedent(source))
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return found
    loop = next((node for node in ast.walk(tree) if _is_loop(node) and _yields(node)), None)
    if loop is None:
        return found

    yielded = _yields(loop)[0]
    assert isinstance(yielded.value, ast.Tuple)
    roles: tuple[Value, ...] = "w", "b", "point"
    role_of = dict(zip(map(_name, yielded.value.elts), roles, strict=False))
    if len(role_of) < len(yielded.value.elts):  # such as w[1:], w[0]: one name holds them both
        role_of = {}
    role_of.pop("", None)

    for node in ast.walk(loop):
        if isinstance(node, ast.If) and _yields(node):
            found[node.lineno - 1] = "test", ""
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.For):
            name = _name(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            if name in role_of:
                found[node.lineno - 1] = role_of[name], name
    found[yielded.lineno - 1] = "yield", ""
    return found


def _is_loop(node: ast.AST) -> bool:
    return isinstance(node, ast.For | ast.While)


def _yields(node: ast.AST) -> list[ast.Yield]:
    yields = (it for it in ast.walk(node) if isinstance(it, ast.Yield))
    return [it for it in yields if isinstance(it.value, ast.Tuple)]


def _name(node: ast.expr) -> str:
    """The variable behind `w`, `w[j]`, `w.copy()` or `self.w`."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
        case ast.Subscript(value=inner) | ast.Call(func=ast.Attribute(value=inner, attr="copy")):
            return _name(inner)
    return ""
