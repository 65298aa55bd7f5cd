"""`python -m benchmarks` prints the tables of docs/performance.md. --update puts them there."""

import argparse
import random
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks import (
    classroom,
    command_line,
    hosts,
    long_run,
    playback,
    scaling,
    stepping,
    training,
)
from benchmarks.harness import ROOT
from benchmarks.report import HEADER, conditions, put_into

DOC = ROOT / "docs" / "performance.md"
PARTS = {
    "steps": stepping.measure,
    "playback": playback.measure,
    "site": hosts.measure_site,
    "lenses": long_run.measure,
    "notebook": hosts.measure_notebook,
    "class": classroom.measure,
    "training": training.measure,
    "command": command_line.measure,
    "scaling": scaling.measure,
    "memory": classroom.measure_memory,
}
USUAL = [name for name in PARTS if name != "memory"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=USUAL, help="default: all but memory")
    add("--seed", type=int, default=random.randrange(10**6), help="default: a fresh one")
    add("--against", type=Path, metavar="CHECKOUT", help="an older release, for the command line")
    add("--update", action="store_true", help="write the figures into docs/performance.md")
    arguments = parser.parse_args()
    if arguments.against and not (arguments.against / "app/perceptron_app").is_dir():
        parser.error(f"{arguments.against} is not a checkout of the lab")
    parts = PARTS | {"command": partial(command_line.measure, older=arguments.against)}
    random.seed(arguments.seed)

    print(conditions(arguments.seed))
    if arguments.update:
        put_into(DOC, "conditions", conditions(arguments.seed))
    for name in arguments.only:
        began, lines = time.monotonic(), [HEADER]
        print(f"\n{HEADER}")
        for row in parts[name](arguments.seed):
            print(row, flush=True)
            lines.append(str(row))
        if arguments.update and name in USUAL:
            put_into(DOC, name, "\n".join(lines))
        print(f"({name} took {time.monotonic() - began:.0f} s)", file=sys.stderr)


if __name__ == "__main__":
    main()
