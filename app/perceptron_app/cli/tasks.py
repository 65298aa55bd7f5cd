"""Exercises as they are named on the command line: 7, 1-10, a link or a scene file."""

import re
from collections.abc import Iterator

from perceptron_app.activities.practice import Practice
from perceptron_app.cli.hand_ins import hand_ins
from perceptron_app.homework.tasks import Task, numbered, run_to_work
from perceptron_app.limits import MAX_SEED
from perceptron_core import InputError

MOST_TASKS = 500
_NUMBER_OR_RANGE = re.compile(r"(\d{1,12})(?:[-–](\d{1,12}))?")


def tasks_in(names: list[str]) -> list[Task]:
    tasks: list[Task] = []
    for name in names:
        for task in _named(name):
            tasks.append(task)
            _check_count(len(tasks))
    return tasks


def _check_count(count: int) -> None:
    if count > MOST_TASKS:
        raise InputError("At most {most} exercises are taken at once.", most=MOST_TASKS)


def _named(name: str) -> Iterator[Task]:
    ranges = [_NUMBER_OR_RANGE.fullmatch(part.strip()) for part in name.strip(",").split(",")]
    if not all(ranges):
        yield from _opened(name)
        return
    for match in filter(None, ranges):
        first, last = int(match[1]), int(match[2] or match[1])
        if not first <= last <= MAX_SEED:
            raise InputError("Exercises count upwards, as in 1-10, to {most:,}.", most=MAX_SEED)
        _check_count(last - first + 1)
        yield from (Task(numbered(number, None), number) for number in range(first, last + 1))


def _opened(name: str) -> Iterator[Task]:
    for hand_in in hand_ins(name):
        try:
            scene, practice = hand_in.opened()
            practice = practice or Practice().linked_to(scene)
            task = Task(scene, practice.exercise, practice.updates)
            run_to_work(scene, practice.updates)  # raises if the scene cannot be worked by hand
        except InputError as error:
            raise InputError("{source}: {cause}", source=hand_in.source, cause=error) from None
        yield task
