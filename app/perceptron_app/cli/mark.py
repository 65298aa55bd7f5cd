"""`perceptron-lab mark FOLDER`: every hand-in worked out again, as one CSV."""

import argparse
import csv
import io
import sys
from itertools import islice
from pathlib import Path

from perceptron_core import InputError

MOST_HAND_INS = 10_000


def describe(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=run)
    parser.epilog = (
        "The score is out of 100: 100 × (first_try + later_try / 2) / questions. A question that "
        "was revealed or left unanswered earns nothing, and a row with a problem has no score."
    )
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a folder, a scene file, a text file or workbook with links in it, a link, or -",
    )
    add(
        "--task",
        action="append",
        default=[],
        help="what was set: a number, a range, a link or a scene file. Other work gets no marks",
    )
    add("-o", "--out", type=Path, metavar="FILE", help="write the CSV here, ready for Excel")


def run(arguments: argparse.Namespace) -> None:
    from perceptron_app.cli.hand_ins import hand_ins  # so that the other commands start quickly
    from perceptron_app.cli.mark_sheet import COLUMNS, row_of
    from perceptron_app.cli.tasks import tasks_in

    out: Path | None = arguments.out
    if out and out.resolve() in (Path(name).resolve() for name in arguments.sources):
        raise InputError("{file} is a hand-in, so choose another --out.", file=out)
    wanted = {task.id for task in tasks_in(arguments.task)}
    sheet_path = out.resolve() if out else None
    every = (each for name in arguments.sources for each in hand_ins(name, skip=sheet_path))
    found = list(islice(every, MOST_HAND_INS + 1))
    if len(found) > MOST_HAND_INS:
        raise InputError("At most {most:,} hand-ins are marked at once.", most=MOST_HAND_INS)
    if not found:
        raise InputError("There are no files to mark.")
    rows = [row_of(each, wanted) for each in found]
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    sheet = text.getvalue().encode(errors="replace").decode()  # a file's name can be any bytes
    if out is None:
        sys.stdout.write(sheet)
    else:
        _save(sheet, out)
    bad = len([row for row in rows if "problem" in row])
    print(f"Marked: {len(rows) - bad:,}. With a problem: {bad:,}.", file=sys.stderr)


def _save(sheet: str, path: Path) -> None:
    try:
        path.write_text(sheet, encoding="utf-8-sig")  # Excel needs the BOM
    except OSError as error:
        raise InputError("Cannot write {file}: {cause}.", file=path, cause=error.strerror) from None
