"""`perceptron-lab train` and `check`, from start to exit."""

import inspect
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import ROOT
from benchmarks.report import Row, milliseconds
from benchmarks.training import sample, student
from perceptron_app.tables import write_points

_HAND_INS = 30


def _command(checkout: Path, name: str, file: Path) -> Callable[[], object]:
    """It has been run once, so its bytecode is cached, as an installed package's is."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, (checkout, checkout / "app"))),
        "PYTHONPYCACHEPREFIX": str(file.parent / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    words = [sys.executable, "-m", "perceptron_app", name, str(file)]
    command = partial(
        subprocess.run, words, cwd=file.parent, env=environment, check=True, capture_output=True
    )
    command()
    return command


def _checking(folder: Path) -> Row:
    folder.mkdir()
    source = "import numpy as np\n\n" + inspect.getsource(student)
    for number in range(_HAND_INS):
        (folder / f"{number}.py").write_text(source)
    (taken,) = milliseconds(_command(ROOT, "check", folder), repeats=1)
    return Row(f"`perceptron-lab check`, {_HAND_INS} right hand-ins", f"{taken / 1000:.1f} s")


def measure(seed: int, older: Path | None = None) -> Iterator[Row]:
    checkouts = [ROOT, older.resolve()] if older else [ROOT]
    with tempfile.TemporaryDirectory() as folder:
        for size, features, repeats in ((100, 2, 9), (50_000, 20, 3)):
            (X, y), file = sample(seed, size, features), Path(folder) / "points.csv"
            file.write_bytes(write_points(X, y.astype(np.int8), [""] * features, ("", "")))
            commands = [_command(checkout, "train", file) for checkout in checkouts]
            ours, *theirs = milliseconds(*commands, repeats=repeats)
            work = f"`perceptron-lab train`, {size:,} × {features}"
            if theirs:
                yield Row(
                    work, f"{ours:.0f} ms; older release {theirs[0]:.0f} ms", ours / theirs[0]
                )
            else:
                yield Row(work, f"{ours:.0f} ms")
        yield _checking(Path(folder) / "hand-ins")
