"""`perceptron-lab --learner FILE`: the owner's own code, which runs again whenever it is saved.

The file is named on the command line. Nothing that a browser sends can choose or change it.
"""

import os
from pathlib import Path

import streamlit as st

from perceptron_app.learners.own import OwnLearner
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError

_FILE_VARIABLE, _NAME_VARIABLE = "PERCEPTRON_LAB_LEARNER", "PERCEPTRON_LAB_LEARNER_NAME"
_LOOK_EVERY_SECONDS = 1
_OPENING = "preset=book&lens=steps&picture=code"


def use_file(path: Path, name: str | None) -> None:
    """Call this before the server starts."""
    os.environ[_FILE_VARIABLE] = str(path.absolute())
    os.environ[_NAME_VARIABLE] = name or ""


def opening_query() -> str:
    """What an address with no query opens: the code if there is any, and otherwise the welcome."""
    return _OPENING if _FILE_VARIABLE in os.environ else ""


def follow_file(visitor: Visitor) -> None:
    if _FILE_VARIABLE in os.environ:
        _take_changes(visitor)
        _watch(visitor)


@st.fragment(run_every=_LOOK_EVERY_SECONDS)
def _watch(visitor: Visitor) -> None:
    if _take_changes(visitor):
        st.rerun()


def _take_changes(visitor: Visitor) -> bool:
    """Returns whether the file has changed."""
    before = visitor.learner
    path, name = os.environ[_FILE_VARIABLE], os.environ.get(_NAME_VARIABLE)
    try:
        learner = OwnLearner.of_file(Path(path), name or None)
    except InputError as error:
        if before and str(before.unreadable) == str(error):
            return False
        learner = OwnLearner("", unreadable=error)
    if learner == before:
        return False
    visitor.learner = learner
    if before is None:
        visitor.learner_chosen = visitor.view.lesson is None
    elif visitor.running_learner:
        visitor.follow_edit()
    return True
