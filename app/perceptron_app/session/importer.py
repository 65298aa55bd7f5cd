"""The importer: shows a file as it is, with what will be used marked, until that is confirmed."""

from dataclasses import fields
from functools import partial
from typing import Any, Literal

from pydantic import TypeAdapter

from perceptron_app import tables
from perceptron_app.controls import Control, menu, row
from perceptron_app.protocol.edits import Import
from perceptron_app.protocol.messages import Preview, SheetRow
from perceptron_app.scene.files import looks_like_scene, read_scene
from perceptron_app.scene.points import Points
from perceptron_app.scene.test_sets import read_test
from perceptron_app.scene.validation import explained
from perceptron_app.session.places import open_saved
from perceptron_app.session.visitor import Visitor
from perceptron_app.text.i18n import Translator
from perceptron_core import InputError

_SMALL_FILE = 20_000  # bytes of text; a workbook of any size may unpack to far more
_LAST_ROW = 2**20
_FEW_COLUMNS = 12  # more than these are tiresome to untick one by one


def _bare(state: Literal["no file", "unusable", "used"], error: str = "") -> Preview:
    return Preview(state=state, rows=[], roles=[], controls=[], summary="", doubts=[], error=error)


class Importer:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self._file: bytes | None = None

    def answer(self, request: Import) -> Preview:
        if request.file is not None or request.wish == "close":
            self._file = request.file
        if self._file is None:
            return _bare("no file")
        try:
            preview = self._read(self._file, request)
        except InputError as error:
            return _bare("unusable", self._visitor.t.error(error))
        if preview["state"] == "used":
            self._file = None
        return preview

    def _read(self, file: bytes, request: Import) -> Preview:
        visitor = self._visitor
        big = len(file) > _SMALL_FILE or tables.is_workbook(file)
        if looks_like_scene(file) and not request.test:
            open_saved(visitor, visitor.compute(partial(read_scene, file), big))
            return _bare("used")
        read = partial(tables.read, file, _choices(request))
        if request.test:
            read = partial(read_test, file, _choices(request), visitor.scene.points)
        reading = visitor.compute(read, big)
        if reading.choices.label == tables.NO_LABEL:
            raise InputError(
                "A test file needs labels, to count the errors by. This one has only the features. "
                "Add a column with each point's class."
            )
        found = reading.selection
        if request.wish != "use" or found is None:
            return _preview(reading, request, visitor)
        points = Points.of(found.X, found.y, found.features, found.classes)
        if request.test:
            visitor.use_test(points)
        elif request.choices.get("standardise") and len(points):
            visitor.use_data(visitor.compute(points.standardised, points.big))
        else:
            visitor.use_data(points)
        return _bare("used")


def _choices(request: Import) -> tables.Choices:
    names = {field.name for field in fields(tables.Choices)}
    given = {name: value for name, value in request.choices.items() if name in names}
    with explained():
        return TypeAdapter(tables.Choices).validate_python(given)


def _preview(reading: tables.Reading, request: Import, visitor: Visitor) -> Preview:
    t, controls = visitor.t, _controls(reading, visitor.t)
    summary = [t.error(note) for note in reading.notes]
    if found := reading.selection:
        summary.insert(0, _count(found, t))
        if found.constant and visitor.scene.settings.bias and not request.test:
            hint = t(
                "“{column}” is constant, so it acts as a second bias. "
                "If it is meant as the only one, turn off “Learn the bias”.",
                column=found.constant[0],
            )
            summary.append(hint)
    if not request.test:
        title = t("Standardise each feature (mean 0, standard deviation 1)")
        is_on = bool(request.choices.get("standardise"))
        controls.append(Control("switch", "standardise", title, is_on))
    return Preview(
        state="ready" if found else "unusable",
        rows=[SheetRow(line=it.line, cells=it.cells, role=it.role) for it in reading.preview],
        roles=[_role(column, reading.choices) for column in reading.columns],
        controls=controls,
        summary=" ".join(summary),
        doubts=[t.error(doubt.message) for doubt in reading.doubts],
        error=t.error(reading.error.message) if reading.error else "",
    )


def _count(found: tables.Selection, t: Translator) -> str:
    if len(found.y) == 1:
        return t("1 point, in class {sign}.", sign="+1" if found.y[0] > 0 else "−1")
    return t(
        "{count:,} points: {positive:,} in class +1 and {negative:,} in class −1.",
        count=len(found.y),
        positive=(found.y > 0).sum(),
        negative=(found.y < 0).sum(),
    )


def _role(column: str, made: tables.Choices) -> Literal["label", "feature", "unused"]:
    if column == made.label:
        return "label"
    return "feature" if column in (made.features or ()) else "unused"


def _controls(reading: tables.Reading, t: Translator) -> list[Control]:
    """Each is named after the choice that it makes."""
    made: Any = reading.choices

    def menu_of(name: str, label: str, titles: dict[str, str]) -> list[Control]:
        return [menu(name, label, getattr(made, name), None, titles)] if len(titles) > 1 else []

    def row_number(name: str, label: str) -> list[Control]:
        control = Control("number", name, label, getattr(made, name), bounds=(0, _LAST_ROW, 1))
        return [control] if reading.preview else []

    classes = {name: name for name in reading.classes}
    columns = {name: name for name in reading.columns}
    layout = [
        *menu_of("sheet", t("Sheet"), {name: name for name in reading.sheets}),
        *menu_of("encoding", t("Encoding"), {} if reading.sheets else tables.ENCODINGS),
        *row_number("header", t("Header row (0: none)")),
        *row_number("first", t("First row")),
        *row_number("last", t("Last row")),
    ]
    labels = [
        *menu_of("label", t("Label column"), columns),
        *menu_of("positive", t("Class +1"), classes),
        *menu_of("negative", t("Class −1"), classes | {tables.THE_REST: t("the rest")}),
    ]
    controls = [row(*group) for group in (layout, labels) if group]
    others = tuple((name, name) for name in columns if name != made.label)
    if len(others) > _FEW_COLUMNS:
        untick = Control("button", "no features", t("Untick all"))
        restore = Control("button", "default features", t("Tick the usual ones"))
        controls.append(row(untick, restore))
    if others:
        ticked = list(made.features or ())
        controls.append(Control("ticks", "features", t("Features"), ticked, options=others))
    return controls
