"""Plays for Marcher. Its arguments are the folder of its module and the time for a move.

Marcher answers one hop at a time and knows no history, so it may go on with another piece in the
middle of a jump. It is asked again only where the jump branches.
"""

import importlib
import json
import os
import re
import sys
from itertools import pairwise

import bestmove

DEPTH_LIMIT = 50


def cell_of(square: str) -> int:
    """Marcher counts all 64 cells in reading order, and its first player starts at the bottom."""
    row, place = divmod(int(square) - 1, 4)
    return 63 - (8 * row + 2 * place + 1 - row % 2)


def bitboards(fen: str) -> list[int]:
    """Black's men, White's men, Black's kings and White's kings."""
    boards = [0] * 4
    for field in fen.split(":")[1:]:
        for king, square in re.findall(r"(K?)(\d+)", field):
            boards[(field[0] == "W") + 2 * bool(king)] |= 1 << cell_of(square)
    return boards


def after_jump(boards: list[int], start: int, end: int) -> list[int]:
    gone = 1 << start | 1 << (start + end) // 2
    return [board & ~gone | (board >> start & 1) << end for board in boards]


def choose(marcher, seconds: float, moves: list[str]) -> str:
    now = bestmove.position("checkers", moves=moves)
    boards, player = bitboards(now.position), 1 if now.to_move == "black" else 2
    hops = {m: list(pairwise(map(cell_of, re.findall(r"\d+", m)))) for m in now.legal_moves}
    while len(hops) > 1:
        open_hops = {rest[0] for rest in hops.values()}
        hop = min(open_hops)
        if len(open_hops) > 1:
            wanted = marcher.search_position(*boards, player, seconds, DEPTH_LIMIT)[0]
            if wanted in open_hops:
                hop = wanted
            elif boards == bitboards(now.position):
                raise RuntimeError(f"Marcher's {wanted} is illegal in {now.position}")
        hops = {move: rest[1:] for move, rest in hops.items() if rest[0] == hop}
        boards = after_jump(boards, *hop)
    return next(iter(hops))


def main(folder: str, time_ms: str) -> None:
    sys.path.append(folder)
    marcher = importlib.import_module("search_engine")
    # It prints its thinking, so the moves get a stream of their own.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    print("ready", file=answers, flush=True)
    for line in sys.stdin:
        print(choose(marcher, int(time_ms) / 1000, json.loads(line)), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
