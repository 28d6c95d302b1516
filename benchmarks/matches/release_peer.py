"""Plays for another release of bestmove. Its arguments are the game and the time for a move."""

import json
import sys

import bestmove


def main(game: str, time_ms: str) -> None:
    bestmove.search(game, depth=1)
    print("ready", flush=True)
    for line in sys.stdin:
        answer = bestmove.search(game, moves=json.loads(line), time_ms=int(time_ms), lookup=False)
        print(answer.best_move, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
