"""Finds the links and scene files in what a class hands in, and opens each as the page would."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from perceptron_app.activities.practice import Practice
from perceptron_app.cli.link_search import queries_in, text_beside_links
from perceptron_app.cli.records import records_in
from perceptron_app.limits import MEGABYTE
from perceptron_app.scene.files import looks_like_scene, read_scene
from perceptron_app.scene.value import Scene
from perceptron_app.session.places import open_link, open_saved
from perceptron_app.session.visitor import Visitor
from perceptron_app.tables.grid import too_large
from perceptron_core import InputError

MOST_BYTES = 10 * MEGABYTE


class HandIn(NamedTuple):
    source: str
    content: str | bytes | InputError
    """A link's query, a scene file, or why there is neither."""
    beside: str = ""
    """The rest of the link's record, which may say who sent it."""

    def opened(self) -> tuple[Scene, Practice | None]:
        """The scene on the stage, and Practice if that is what is open."""
        visitor = Visitor()
        if isinstance(self.content, InputError):
            raise self.content
        if isinstance(self.content, bytes):
            open_saved(visitor, read_scene(self.content))
        else:
            # The student's lessons may not be on this computer.
            pairs = {key: value for key, value in parse_qsl(self.content) if key != "lesson"}
            if not pairs.keys() & {"exercise", "preset", "points"}:
                raise InputError(
                    "The link names no exercise or points. It was cut short, or its scene is too "
                    "big for a link. Ask for it again, or for the file."
                )
            open_link(visitor, urlencode(pairs, safe=","))
        return visitor.scene, visitor.lens if isinstance(visitor.lens, Practice) else None


def hand_ins(name: str, skip: Path | None = None) -> Iterator[HandIn]:
    """From a folder, a file, a link, or - for standard input. `skip` is a file to pass over."""
    if name == "-":
        yield from _in_file("input", sys.stdin.buffer.read(MOST_BYTES + 1))
    elif os.path.isdir(name):  # noqa: PTH112 (a link may be too long for Path)
        for path in sorted(Path(name).rglob("*")):
            parts = path.relative_to(name).parts
            hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
            if path.is_file() and not hidden and path.resolve() != skip:
                yield from _at_path(path)
    elif os.path.exists(name):  # noqa: PTH110
        yield from _at_path(Path(name))
    elif queries := queries_in(name):
        yield from (HandIn("link", query) for query in queries)
    else:
        raise InputError("There is no file or folder {name}.", name=name)


def _at_path(path: Path) -> Iterator[HandIn]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        yield HandIn(str(path), InputError("It cannot be read: {cause}.", cause=error.strerror))
    else:
        yield from _in_file(str(path), data)


def _in_file(source: str, data: bytes) -> Iterator[HandIn]:
    if len(data) > MOST_BYTES:
        yield HandIn(source, too_large(MOST_BYTES))
    elif looks_like_scene(data):
        yield HandIn(source, data)
    elif problem := _why_no_link(source, data):
        yield HandIn(source, problem)
    else:
        yield from _in_records(source, data)


def _why_no_link(source: str, data: bytes) -> InputError | None:
    advice = "No link or scene file was found. Unpack an archive; save others as text."
    try:
        has_link = any(queries_in(record.text) for record in records_in(data, source))
    except InputError as cause:
        return InputError("{advice} {cause}", advice=advice, cause=cause)
    return None if has_link else InputError(advice)


def _in_records(source: str, data: bytes) -> Iterator[HandIn]:
    seen: set[str] = set()
    is_first_entry = True
    for record in records_in(data, source):
        place, queries = f"{source}:{record.line}", queries_in(record.text)
        beside = text_beside_links(record.text)
        for query in queries:
            # A page or a shortcut may repeat its link, but two entries are two students.
            if record.is_entry or query not in seen:
                yield HandIn(place, query, beside)
        seen.update(queries)
        if record.is_entry:
            if beside and not queries and not is_first_entry:  # the first may be a header
                yield HandIn(place, InputError("This line has no link to the lab."), beside)
            is_first_entry = False
