"""Runs inside GNU Backgammon. For each line "ID plies [roll]" it prints an equity, or a play."""

import sys

import gnubg

for command in ("set player 0 human", "set jacoby off", "set cube use off", "new game"):
    gnubg.command(command)
cube = gnubg.cubeinfo()

for line in sys.stdin:
    name, plies, *roll = line.split()
    board = gnubg.positionfromid(name)
    settings = {"cubeful": 0, "plies": int(plies), "deterministic": 1, "prune": 1, "noise": 0.0}
    if roll:
        points = gnubg.findbestmove(board, cube, settings, divmod(int(roll[0]), 10))
        steps = [f"{a}/{max(b, 0)}" for a, b in zip(points[::2], points[1::2], strict=True) if a]
        print("\nanswer:", " ".join(steps) or "pass", flush=True)
    else:
        print("\nanswer:", gnubg.evaluate(board, cube, settings)[-1], flush=True)
