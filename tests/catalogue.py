"""Finds every string that the source asks to have translated."""

import ast
import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_JS_CALL = re.compile(r'\bt\(\s*("(?:[^"\\]|\\.)*")')


def source_strings():
    found = []
    for folder in ("perceptron_core", "app/perceptron_app"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            if path.parent.name in ("cli", "site") and path.name != "build.py":
                continue  # the command line speaks English
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and node.args:
                    name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                    if name in ("t", "translatable", "InputError", "LearnerError", "Message"):
                        found += _literals(node.args[0])
        for path in sorted((ROOT / folder).rglob("*.js")):
            found += map(json.loads, _JS_CALL.findall(path.read_text(encoding="utf-8")))
    return list(dict.fromkeys(found))


def _literals(node):
    assert not isinstance(node, ast.JoinedStr), "an f-string cannot be translated"
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []
