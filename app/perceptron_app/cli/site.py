"""`perceptron-lab site`: the whole lab as plain files or one ZIP, for any static host."""

import argparse
import sys
from pathlib import Path

from perceptron_app.cli.serve import use_lessons


def describe(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=run)
    parser.add_argument(
        "target", type=Path, metavar="FOLDER_OR_ZIP", help="a folder, or one file such as lab.zip"
    )
    parser.add_argument(
        "--lessons", type=Path, metavar="FOLDER", default=argparse.SUPPRESS, help="add your own"
    )


def run(arguments: argparse.Namespace) -> None:
    from perceptron_app.hosts.site.build import is_zip_name, write_site

    use_lessons(arguments.lessons)
    target = arguments.target
    write_site(target, lambda step: print(step, file=sys.stderr, flush=True))
    if is_zip_name(target):
        print(f"The site is in {target}. Upload it, unzip it there, and link to its index.html.")
    else:
        print(f"The site is in {target}. Put that folder on any web host, or try it with")
        print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{target}"')
