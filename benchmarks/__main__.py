"""Runs benchmarks and prints their table as Markdown."""

import argparse
import importlib
from pathlib import Path

from benchmarks.report import HEADER, as_markdown

QUICK = ["trees", "connect4", "adapters", "chess_perft"]
SPECIALISTS = ["connect4_solving", "chess_perft", "othello_endgames"]
ALL = list(dict.fromkeys([*QUICK, *SPECIALISTS, "chess_suites", "levels", "service", "batch"]))
ALL += ["chess_match", "clocks", "book", "endgames", "large_files", "review", "memory", "streaming"]
ALL += ["marks", "chances", "elo", "compiled", "mcts", "compiled_service", "dice", "training_runs"]
ALL += ["backgammon_moves", "backgammon_match", "backgammon_deadlines", "threads"]
# These need a program that was built elsewhere, or hours of training, so they run only by name.
BY_NAME = ["five_in_a_row", "exactly_five", "othello_match", "checkers", "release", "review_time"]
BY_NAME += ["othello_solving", "trained"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(ALL + BY_NAME)}")
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--specialists", action="store_true", help="race the one-game engines")
    group.add_argument("--long", action="store_true", help="run them all, not only the quick ones")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the work to do")
    parser.add_argument("--lines", nargs="+", help="only these lines, of a benchmark that has some")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(ALL + BY_NAME):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    chosen = ALL if arguments.long else SPECIALISTS if arguments.specialists else QUICK
    print(HEADER, flush=True)
    for name in arguments.names or chosen:
        (file,) = Path(__file__).parent.glob(f"*/{name}.py")
        benchmark = importlib.import_module(f"benchmarks.{file.parent.name}.{name}")
        lines = getattr(benchmark, "LINES", [])
        if not set(arguments.lines or []) <= set(lines):
            parser.error(f"the lines of {name} are: {', '.join(lines) or 'none'}")
        only = [arguments.lines] if arguments.lines else []
        for row in benchmark.run(arguments.scale, *only):
            print(as_markdown(row), flush=True)


if __name__ == "__main__":
    main()
