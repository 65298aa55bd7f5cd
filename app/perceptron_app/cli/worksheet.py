"""`perceptron-lab worksheet 1-10`: exercises to print, and their key in a file of its own."""

import argparse
import sys
from pathlib import Path

from perceptron_app.scene.textbooks import TEXTBOOKS
from perceptron_app.text.i18n import LANGUAGES, Translator
from perceptron_core import InputError


def describe(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=run)
    add = parser.add_argument
    add(
        "tasks",
        nargs="*",
        default=["1-4"],
        metavar="TASK",
        help="an exercise's number, a range, a link or a scene file (default: 1-4)",
    )
    add("-o", "--out", type=Path, default=Path(), metavar="FOLDER", help="where to write them")
    add("--lang", choices=list(LANGUAGES), default="en", help="the language")
    books = [name for name in TEXTBOOKS if name != "custom"]
    add("--textbook", choices=books, help="whose symbols and rule to use, in place of a link's")


def run(arguments: argparse.Namespace) -> None:
    from perceptron_app.cli.tasks import tasks_in  # so that the other commands start quickly
    from perceptron_app.homework.worksheet import worksheet

    tasks, t = tasks_in(arguments.tasks), Translator(arguments.lang)
    if not tasks:
        raise InputError("There are no exercises to print.")
    if book := arguments.textbook:
        tasks = [task._replace(scene=task.scene.with_settings(textbook=book)) for task in tasks]
    for warning in filter(None, (task.shortness(Translator("en")) for task in tasks)):
        print(warning, file=sys.stderr)
    pages = {"worksheet.html": worksheet(tasks, t), "key.html": worksheet(tasks, t, key=True)}
    for name, page in pages.items():
        path = arguments.out / name
        try:
            arguments.out.mkdir(parents=True, exist_ok=True)
            path.write_text(page, encoding="utf-8")
        except OSError as error:
            raise InputError(
                "Cannot write {file}: {cause}.", file=path, cause=error.strerror
            ) from None
        print(path)
