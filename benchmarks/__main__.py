import argparse
import random

from benchmarks import classroom, page, scaling, training
from benchmarks.report import HEADER

PARTS = {
    "page": page.measure,
    "class": classroom.measure,
    "memory": classroom.measure_memory,
    "training": training.measure,
    "scaling": scaling.measure,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument(
    "--seed", type=int, default=random.randrange(10**6), help="default: a fresh one"
)
arguments = parser.parse_args()
random.seed(arguments.seed)
print(f"Seed {arguments.seed}\n\n{HEADER}")
for part in arguments.only:
    for row in PARTS[part](arguments.seed):
        print(row, flush=True)
