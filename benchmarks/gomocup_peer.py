"""Speaks as much of the Gomocup protocol as five_in_a_row.py does, for another bestmove release.

Run it with the Python of an environment that has that release.
"""

import sys
from itertools import takewhile
from string import ascii_lowercase

import bestmove


def main() -> None:
    time_ms = None
    for line in sys.stdin:
        match line.split():
            case ["START", _]:
                print("OK", flush=True)
            case ["INFO", "timeout_turn", limit]:
                time_ms = int(limit)
            case ["BOARD"]:
                stones = (row.split(",") for row in takewhile("DONE\n".__ne__, sys.stdin))
                moves = [f"{ascii_lowercase[int(x)]}{int(y) + 1}" for x, y, _ in stones]
                move = str(bestmove.search("mnk", moves=moves, time_ms=time_ms).best_move)
                print(f"{ascii_lowercase.index(move[0])},{int(move[1:]) - 1}", flush=True)


if __name__ == "__main__":
    main()
