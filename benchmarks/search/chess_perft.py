"""Perft with bulk counting, beside Stockfish's `go perft`. Neither uses a table."""

import subprocess
import time
from collections.abc import Iterator

import bestmove
from benchmarks.inputs import find_engine
from benchmarks.report import Row

# An opening, a middlegame and an ending, each with its depth.
POSITIONS = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
]
ROUNDS = 5


class Stockfish(subprocess.Popen[str]):
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        super().__init__([find_engine("stockfish")], stdin=pipe, stdout=pipe, text=True)

    def ask(self, commands: str, prefix: str) -> str:
        """The rest of the first line of the reply that starts with `prefix`."""
        assert self.stdin
        assert self.stdout
        print(commands, file=self.stdin, flush=True)
        return next(line[len(prefix) :].strip() for line in self.stdout if line.startswith(prefix))


def run(scale: float) -> Iterator[Row]:
    positions = [(fen, depth - (scale < 0.5)) for fen, depth in POSITIONS]
    ours, theirs = [], []
    with Stockfish() as stockfish:
        name = stockfish.ask("uci", "id name")
        stockfish.ask("isready", "readyok")
        for _ in range(ROUNDS):
            started = time.perf_counter()
            paths = [bestmove.perft("chess", depth, fen) for fen, depth in positions]
            halfway = time.perf_counter()
            expected = [
                int(stockfish.ask(f"position fen {fen}\ngo perft {depth}", "Nodes searched:"))
                for fen, depth in positions
            ]
            ours.append(halfway - started)
            theirs.append(time.perf_counter() - halfway)
            if paths != expected:
                raise SystemExit(f"We count {paths} paths, but Stockfish counts {expected}.")
    millions, ratio = sum(paths) / 1e6, min(theirs) / min(ours)
    yield Row(
        work=f"Chess perft, bulk counting, {millions:.0f} million paths",
        ours=f"{millions / min(ours):.0f} million a second",
        peer=f"{name}: {millions / min(theirs):.0f} million a second",
        result=f"{ratio:.1f} times as fast",
        target="at least as fast",
        met=ratio >= 1,
    )
