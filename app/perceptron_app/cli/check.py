"""`perceptron-lab check FOLDER`: judges each student's perceptron, and writes one CSV."""

import argparse
import csv
import io
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from perceptron_core import InputError

_WARNING = (
    "It runs their code on this computer, with your own rights. Use it on code that you trust."
)
_BAR = 30


def describe(parser: argparse.ArgumentParser) -> None:
    parser.description = f"Check each .py file's perceptron, and write a CSV row for it. {_WARNING}"
    parser.set_defaults(command=run)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER", help="folders are searched")
    add("--function", metavar="NAME", help="the learner's name, if a file has several functions")
    add("-o", "--out", type=Path, metavar="FILE", help="the CSV to write (default: print it)")


def run(arguments: argparse.Namespace) -> None:
    # Imported here, so that the other commands start quickly.
    from perceptron_app.cli.isolated_check import Checker, Row
    from perceptron_app.tables import as_text_cell

    files = _files(arguments.paths)
    out: Path | None = arguments.out
    if out and (out.suffix == ".py" or out.is_dir() or not out.absolute().parent.is_dir()):
        raise InputError("Cannot write {file}. Name a .csv file in a folder that exists.", file=out)
    print(f"Files to check: {len(files):,}. {_WARNING}", file=sys.stderr)

    rows: list[Row] = []
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        try:
            for row in pool.map(Checker(files, arguments.function).check, files):
                rows.append(row)
                _show_progress(len(rows), len(files))
        finally:
            pool.shutdown(cancel_futures=True)

    text = io.StringIO()
    csv.writer(text).writerows([Row._fields, *(map(as_text_cell, row) for row in rows)])
    if out:
        _write(out, text.getvalue())
    else:
        print(text.getvalue().replace("\r\n", "\n"), end="")
    passed = sum(row.passed == "yes" for row in rows)
    print(f"{passed:,} of {len(rows):,} passed.", file=sys.stderr)


def _files(paths: list[Path]) -> list[Path]:
    files = []
    for path in paths:
        if not path.exists():
            raise InputError("There is no file or folder {path}.", path=path)
        if path.is_dir():
            files += sorted(it for it in path.rglob("*.[pP][yY]") if _is_hand_in(it, path))
        else:
            files.append(path)
    if not files:
        raise InputError("There are no .py files there.")
    return list(dict.fromkeys(files))


def _is_hand_in(file: Path, folder: Path) -> bool:
    """Leaves out what editors, archives and virtual environments put beside students' work."""
    parts = file.relative_to(folder).parts
    stray = any(part.startswith(".") or part in ("__MACOSX", "site-packages") for part in parts)
    return file.is_file() and not stray


def _show_progress(done: int, total: int) -> None:
    filled = _BAR * done // total
    bar = f"[{'#' * filled:{_BAR}}] {done:,}/{total:,}"
    if sys.stderr.isatty():
        print(f"\r{bar}", end="\n" if done == total else "", file=sys.stderr, flush=True)
    elif 10 * done // total > 10 * (done - 1) // total:  # a log gets ten lines at most
        print(bar, file=sys.stderr, flush=True)


def _write(out: Path, text: str) -> None:
    try:
        out.write_text(text, encoding="utf-8-sig", errors="replace", newline="")  # as Excel likes
    except OSError as error:
        print(text, end="")  # so that the results are not lost
        raise InputError("Cannot write {file}: {cause}.", file=out, cause=error.strerror) from None
