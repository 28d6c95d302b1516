"""Runs benchmarks and prints their table as Markdown."""

import argparse
import importlib

from benchmarks.report import HEADER, as_markdown

QUICK = ["trees", "connect4", "adapters", "chess_perft"]
LONG = [
    "connect4_solving",
    "othello_endgames",
    "chess_suites",
    "chess_match",
    "othello_match",
    "checkers",
    "levels",
    "service",
    "batch",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(QUICK + LONG)}")
    parser.add_argument("--long", action="store_true", help="run them all, not only the quick ones")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the work to do")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {*QUICK, *LONG}:
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    print(HEADER, flush=True)
    for name in arguments.names or (QUICK + LONG if arguments.long else QUICK):
        for row in importlib.import_module(f"benchmarks.{name}").run(arguments.scale):
            print(as_markdown(row), flush=True)


if __name__ == "__main__":
    main()
