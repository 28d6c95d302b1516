"""Checkers against py-draughts's engine, with captures compulsory.

Each three-ply opening is played with both colours. The reference is the referee, and a draw is
claimed as soon as it can be. The peer reads its clock only every 2,048 nodes, so it often takes
more than its time.
"""

import random
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

import bestmove
from benchmarks.match import DRAW, LOSS, WIN, play_match
from benchmarks.report import Row
from bestmove.reference.checkers import Checkers

PEER = "py-draughts==1.10.1"
GAMES = 100
MOVE_MS = 100
OPENING_PLIES = 3


class Pairing(NamedTuple):
    opening: list[str]
    our_side: str


class Peer:
    """One game's opponent, in its own process."""

    def __init__(self, python: Path) -> None:
        script = Path(__file__).with_name("checkers_peer.py")
        self.process = subprocess.Popen(
            [python, "-P", script, str(MOVE_MS / 1000)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.moves_known = 0

    def reply(self, moves: list[str]) -> str:
        assert self.process.stdout
        print(*moves[self.moves_known :], file=self.process.stdin, flush=True)
        self.moves_known = len(moves) + 1
        return self.process.stdout.readline().strip()


def install_peer(folder: Path) -> Path:
    """py-draughts and our rules oracle, pydraughts, both import as `draughts`."""
    if not shutil.which("uv"):
        raise SystemExit("This benchmark needs uv, to give py-draughts an environment of its own.")
    python = folder / "bin" / "python"
    subprocess.run(["uv", "venv", "--quiet", folder], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", python, PEER], check=True)
    return python


def even_openings() -> list[list[str]]:
    """The openings, one for each position, that stay level in material for eight more plies."""
    lines: list[list[str]] = [[]]
    for _ in range(OPENING_PLIES):
        lines = [
            [*line, move]
            for line in lines
            for move in bestmove.position("checkers", moves=line).legal_moves
        ]
    by_position = {bestmove.position("checkers", moves=line).position: line for line in lines}
    return [
        line
        for line in by_position.values()
        if bestmove.search("checkers", moves=line, depth=8, algorithm="full_width").value == 0
    ]


def play(python: Path, pairing: Pairing) -> float:
    rules = Checkers()
    moves = list(pairing.opening)
    state = reduce(rules.play, moves, rules.start())
    peer = Peer(python)
    with peer.process:
        while legal := rules.moves(state):
            if rules.can_claim_draw(state):
                return DRAW
            if rules.to_move(state) == pairing.our_side:
                move = bestmove.search(
                    "checkers", moves=moves, time_ms=MOVE_MS, lookup=False
                ).best_move
            else:
                move = peer.reply(moves)
            if move is None or move not in legal:
                raise RuntimeError(f"{move!r} is illegal after {' '.join(moves)}")
            moves.append(move)
            state = rules.play(state, move)
    return LOSS if rules.to_move(state) == pairing.our_side else WIN


def run(scale: float) -> Iterator[Row]:
    openings = random.Random(0).sample(even_openings(), max(1, round(GAMES * scale / 2)))
    pairings = [Pairing(opening, side) for opening in openings for side in ("black", "white")]
    with tempfile.TemporaryDirectory() as folder:
        tally = play_match(partial(play, install_peer(Path(folder))), pairings)
    yield Row(
        work=f"Checkers, {tally.games} games at {MOVE_MS} ms a move",
        ours=f"{tally.wins} wins",
        peer=f"py-draughts: {tally.losses} wins",
        result=str(tally),
        target="90% or more, no loss",
        met=tally.score >= 0.9 and tally.losses == 0,
    )
