"""A student's own learner: a function in a notebook, or source text from a file or the editor."""

import ast
import inspect
import linecache
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib.util import decode_source
from pathlib import Path
from typing import Any, Self

from perceptron_core import InputError, check
from perceptron_core.checking.checker import quietly
from perceptron_core.checking.wording import Check
from perceptron_core.support.numeric import Learner
from perceptron_core.support.recording import LearnerError, blaming_the_code
from perceptron_core.support.watchdog import OutOfLines, Watchdog

MOST_SOURCE = 200_000  # characters
_LOADING_LINES = 2_000_000


@dataclass(frozen=True)
class OwnLearner:
    source: str
    file: str = "learner.py"
    name: str | None = None
    """Which of the source's functions it is. None: the one that looks like a learner."""
    given: Learner | None = None
    """The function itself, if it came as one. The source is then only for show."""
    unreadable: InputError | None = None
    """Why there is no source, if its file could not be read."""

    @classmethod
    def of_function(cls, function: Learner) -> Self:
        if not callable(function):
            raise InputError(
                "The learner must be the function itself: learner=f, not learner=f(X, y)."
            )
        try:
            source = inspect.getsource(function)
        except OSError, TypeError:
            source = ""
        # As a new object it matches no remembered run, which the notebook's globals may outdate.
        return cls(source, given=partial(function))

    @classmethod
    def of_file(cls, path: Path, name: str | None = None) -> Self:
        try:
            with path.open("rb") as file:
                source = decode_source(file.read(4 * MOST_SOURCE + 1))
        except OSError as error:
            cause = error.strerror
            raise InputError("Cannot read {file}: {cause}.", file=path.name, cause=cause) from None
        except SyntaxError, UnicodeError:
            raise InputError(
                "Python cannot read {file}. Save it as UTF-8.", file=path.name
            ) from None
        if len(source) > MOST_SOURCE:
            raise InputError("A learner can have at most {most:,} characters.", most=MOST_SOURCE)
        return cls(source, path.name, name)

    def function(self) -> Learner:
        """Runs the source. LearnerError says why there is no function."""
        if self.unreadable:
            raise LearnerError(self.unreadable.template, **self.unreadable.values)
        return self.given or _loaded(self)

    def taking_signs(self) -> Learner:
        """The function, made to take labels of ±1 even if it was written for 0 and 1."""
        function = self.function()
        if self.checked().labels == (0, 1):
            return lambda X, y: function(X, y.clip(0))
        return function

    def checked(self) -> Check:
        return _checked(self)


@lru_cache(maxsize=4)
def _checked(learner: OwnLearner) -> Check:
    return check(learner.function())


@lru_cache(maxsize=4)
def _loaded(learner: OwnLearner) -> Learner:
    # Under this name its lines can be quoted in an error, though no file may have them.
    file = f"<{learner.file}>:{hash(learner.source)}"
    linecache.cache[file] = (len(learner.source), None, learner.source.splitlines(True), file)
    names: dict[str, Any] = {"__name__": "learner", "__file__": learner.file}
    with quietly(), blaming_the_code():
        statements = ast.parse(learner.source, file).body

    # A script often loads data or draws as well. If that fails, the learner may still be whole.
    failure = None
    for statement in statements:
        if failure is None:
            failure = _run(statement, file, names)
        elif _only_defines(statement):
            _run(statement, file, names)
    try:
        return _chosen(names, learner.name)
    except LearnerError as missing:
        raise failure or missing from None


def _run(statement: ast.stmt, file: str, names: dict[str, Any]) -> LearnerError | None:
    try:
        with quietly(), blaming_the_code(), Watchdog(_LOADING_LINES).watch():
            exec(compile(ast.Module([statement], []), file, "exec", dont_inherit=True), names)
    except LearnerError as error:
        return error
    except OutOfLines:
        return LearnerError("The code outside its functions went on for ever.")
    return None


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Constant | ast.Lambda)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _chosen(names: dict[str, Any], name: str | None) -> Learner:
    if name is not None:
        if not callable(names.get(name)):
            raise LearnerError("There is no function “{name}”.", name=name)
        function: Learner = names[name]
        return function
    own = {
        key: value
        for key, value in names.items()
        if inspect.isfunction(value) and value.__globals__ is names and _takes_two(value)
    }
    generators = [key for key in own if inspect.isgeneratorfunction(own[key])]
    for candidates in ([key for key in own if key == "perceptron"], generators, list(own)):
        if len(candidates) == 1:
            return own[candidates[0]]
    if not own:
        raise LearnerError("There is no function that takes (X, y).")
    raise LearnerError(
        "Several functions take (X, y): {names}. Name the learner “perceptron”.",
        names=", ".join(own),
    )


def _takes_two(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind("X", "y")
    except TypeError:
        return False
    return True
