"""Picks the command, and turns bad input into a message."""

import argparse
import os
import sys

from perceptron_app.cli import check, mark, serve, site, train, worksheet
from perceptron_core import InputError


def _print_version(_: argparse.Namespace) -> None:
    from importlib.metadata import version  # too slow an import for every other command to pay

    print(f"perceptron-lab {version('perceptron-lab')}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="perceptron-lab", description="Open Perceptron Lab.")
    parser.add_argument(
        "--version",
        action="store_const",
        dest="command",
        const=_print_version,
        help="print the version",
    )
    serve.describe(parser)
    commands = parser.add_subparsers(metavar="COMMAND")
    train.describe(commands.add_parser("train", help="train on a file and print the result"))
    check.describe(commands.add_parser("check", help="check students' code, into one CSV"))
    site.describe(
        commands.add_parser("site", help="write the lab as a static site, or a ZIP of it")
    )
    worksheet.describe(commands.add_parser("worksheet", help="write exercises and a key to print"))
    mark.describe(commands.add_parser("mark", help="mark homework from Practice into one CSV"))
    return parser


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    arguments = _parser().parse_args(argv)
    try:
        arguments.command(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # such as into `head`; Python would flush again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except InputError as error:
        print(f"perceptron-lab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
