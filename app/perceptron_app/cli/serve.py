"""`perceptron-lab` with no command: serves the lab with Streamlit."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from perceptron_core import InputError


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, metavar="N", help="default: 8501, or the next free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom", action="store_true", help="let anyone on the local network in"
    )
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="add your own lessons")
    parser.add_argument(
        "--learner", metavar="FILE[:NAME]", help="watch your own code; it runs again when saved"
    )
    parser.set_defaults(command=run)


def use_lessons(folder: Path | None) -> None:
    """A broken lesson is reported now, not in front of the class."""
    from perceptron_app import lessons
    from perceptron_app.session.card import check_card

    if folder:
        os.environ[lessons.FOLDER_VARIABLE] = str(folder.resolve())
    for path in lessons.own_lesson_files():
        lessons.read_lesson(path, check_card)


def _use_learner(argument: str) -> None:
    from perceptron_app.hosts.streamlit import own_file
    from perceptron_app.learners.own import OwnLearner

    file, _, name = argument.rpartition(":")
    if not (file and name.isidentifier()):  # no name was given, though C:\my.py has a colon
        file, name = argument, ""
    path = Path(file)
    OwnLearner.of_file(path)  # A missing file is reported now. Errors in the code show on the page.
    own_file.use_file(path, name or None)
    sys.path.append(str(path.absolute().parent))  # so that it can import the files beside it
    os.environ["MPLBACKEND"] = "Agg"  # plots open no window


def run(arguments: argparse.Namespace) -> None:
    from perceptron_app.hosts.streamlit import server  # only serving needs Streamlit
    from perceptron_app.session.classroom import HOST_VARIABLE, local_addresses

    options: dict[str, Any] = {}
    use_lessons(arguments.lessons)
    if arguments.learner:
        _use_learner(arguments.learner)
    if arguments.port is not None:
        options["server.port"] = arguments.port
    if arguments.no_browser:
        options["server.headless"] = True
    if arguments.classroom:
        if HOST_VARIABLE not in os.environ:
            addresses = local_addresses()
            if not addresses:
                raise InputError("This computer is not on a network, so a class cannot reach it.")
            os.environ[HOST_VARIABLE] = addresses[0]
        options["server.address"] = "0.0.0.0"
    else:
        os.environ.pop(HOST_VARIABLE, None)
    server.serve(options)
