"""Finds the lines of a learner beside which a step's values belong.

It reads the names in `yield w, b, i`, and looks for the lines of the loop that set them.
"""

import ast
import textwrap
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypedDict

Kind = Literal["w", "b", "weights", "index", "test", "alpha", "wrong"]


class Value(TypedDict):
    line: int
    """Counted from 1."""
    kind: Kind
    name: str
    """What the code calls it."""


class Layout(NamedTuple):
    values: list[Value]
    function: tuple[int, int]
    """The first and last line of the function that has the loop."""
    loop: tuple[int, int]


def layout_of(source: str, known_names: dict[str, Kind]) -> Layout:
    """`known_names` are variables that are not yielded, but whose meaning is certain."""
    whole = 1, source.rstrip("\n").count("\n") + 1
    try:
        tree = ast.parse(textwrap.dedent(source))
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return Layout([], whole, whole)
    loops = _yielding(tree, ast.For, ast.While)
    functions = _yielding(tree, ast.FunctionDef)
    if not (loops and functions):
        return Layout([], whole, whole)
    values = list(_values_in(loops[0], known_names))
    return Layout(values, _span(functions[0]), _span(loops[0]))


def _values_in(loop: ast.stmt, known_names: dict[str, Kind]) -> Iterator[Value]:
    yield_line, (w, b, *point) = _yields(loop)[0]
    kinds = dict(known_names)
    if _name(w) and _name(b) and _name(w) != _name(b):
        kinds |= {_name(w): "w", _name(b): "b"}
    else:  # such as w[1:], w[0]
        yield Value(line=yield_line, kind="weights", name="")
    if point and isinstance(point[0], ast.Name) and point[0].id in _indices(loop):
        kinds[point[0].id] = "index"

    products = []
    for node in ast.walk(loop):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.For):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            name = _name(target)
            if name in kinds:
                yield Value(line=node.lineno, kind=kinds[name], name=name)
            elif isinstance(node, ast.Assign) and " @ " in ast.unparse(node.value):
                products.append(node)
    # A rule that updates at every visit has no test, but it does work out the point's score.
    tests = _yielding(loop, ast.If) or ([] if "wrong" in kinds else products)
    if tests:
        yield Value(line=tests[-1].lineno, kind="test", name="")


def _span(node: ast.stmt) -> tuple[int, int]:
    return node.lineno, node.end_lineno or node.lineno


def _yielding(tree: ast.AST, *kinds: type[ast.stmt]) -> list[ast.stmt]:
    """The statements of these kinds that yield weights, the outermost first."""
    return [node for node in ast.walk(tree) if isinstance(node, kinds) and _yields(node)]


def _yields(tree: ast.AST) -> list[tuple[int, list[ast.expr]]]:
    """The line and the parts of each `yield w, b`."""
    return [
        (node.lineno, node.value.elts)
        for node in ast.walk(tree)
        if isinstance(node, ast.Yield)
        and isinstance(node.value, ast.Tuple)
        and len(node.value.elts) > 1
    ]


def _indices(tree: ast.AST) -> set[str]:
    """The names that stand in square brackets, like the i of X[i]."""
    return {_name(node.slice) for node in ast.walk(tree) if isinstance(node, ast.Subscript)}


def _name(node: ast.expr) -> str:
    """The variable behind `w`, `w[j]`, `w.copy()`, `self.w` or `i, x`."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
        case ast.Subscript(value=inner) | ast.Tuple(elts=[inner, *_]):
            return _name(inner)
        case ast.Call(func=ast.Attribute(value=inner, attr="copy")):
            return _name(inner)
    return ""
