"""Runs the named benchmarks and prints their table as Markdown."""

import argparse
import importlib

from benchmarks.report import HEADER, as_markdown


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="+")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the work to do")
    arguments = parser.parse_args()
    print(HEADER, flush=True)
    for name in arguments.names:
        for row in importlib.import_module(f"benchmarks.{name}").run(arguments.scale):
            print(as_markdown(row), flush=True)


if __name__ == "__main__":
    main()
