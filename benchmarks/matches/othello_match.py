"""Othello against Zebra, which plays at fixed depths on its command line."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pexpect

import bestmove
from benchmarks.inputs import peer_path
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Pairing, Played, Rival
from benchmarks.matches.match import DRAW, LOSS, WIN
from benchmarks.matches.openings import othello_openings
from benchmarks.report import Row

ZEBRA = Rival("Zebra", move_ms=100, target=0.75)
DEPTHS = ["10", "16", "18"]
"""The middle game's, and the empty squares from which it finds the margin and the winner."""
PROMPTS = ["(Black|White) move: ", "You must pass", r"Black: (\d+) +White: (\d+)"]
MOVE, PASS, END = range(3)


def start_zebra(program: Path, folder: Path, our_side: str, moves: list[str]) -> pexpect.spawn:
    """One thread, no book and no random moves. It prompts only on a terminal."""
    (folder / "coeffs2.bin").symlink_to(program.with_name("coeffs2.bin"))
    levels = ["0", *DEPTHS] if our_side == "x" else [*DEPTHS, "0"]
    words = ["-n", "1", "-b", "0", "-r", "0", "-e", "0", "-p", "0", "-l", *levels]
    zebra = pexpect.spawn(
        str(program), [*words, "-seq", "".join(moves)], cwd=folder, encoding="utf-8", echo=False
    )
    zebra.delaybeforesend = zebra.delayafterread = None
    return zebra


def play(program: Path, our_ms: float, pairing: Pairing) -> Played:
    """Zebra keeps the board, and writes it to a file before each of our moves."""
    opening, our_side = pairing
    # We enter the first move, so that Zebra's time to start is not counted.
    we_begin = bestmove.position("othello", moves=opening).to_move == our_side
    given, typed = (opening, []) if we_begin else (opening[:-1], opening[-1:])
    ours = theirs = 0.0
    with (
        TemporaryDirectory() as folder,
        start_zebra(program, Path(folder), our_side, given) as zebra,
    ):
        prompt = zebra.expect(PROMPTS)
        while prompt != END:
            started = time.perf_counter()
            move = ""
            if typed:
                move = typed.pop()
            elif prompt == MOVE:
                position = f"{Path(folder, 'current.gam').read_text()[:64]} {our_side}"
                move = str(bestmove.search("othello", position, time_ms=our_ms).best_move)
            moved = time.perf_counter()
            zebra.sendline(move)
            prompt = zebra.expect(PROMPTS)
            ours += moved - started
            theirs += time.perf_counter() - moved
        black, white = map(int, zebra.match.groups())
    we_won = (black > white) == (our_side == "x")
    return Played(DRAW if black == white else WIN if we_won else LOSS, ours, theirs)


def run(scale: float) -> Iterator[Row]:
    program = Path(peer_path("BESTMOVE_ZEBRA", "the path of Zebra")).resolve()
    games = equal_time.pairings("othello", othello_openings(), scale)
    yield equal_time.race("Othello", ZEBRA, partial(play, program), games)
